// SPDX-License-Identifier: GPL-2.0-only

#ifndef FAST_CALENDAR_PROTOCOL_H
#define FAST_CALENDAR_PROTOCOL_H

#include <array>
#include <cstdio>
#include <cstdlib>
#include <fstream>
#include <map>
#include <sstream>
#include <string>
#include <unistd.h>

// How the tool instructs the probe, and how the probe gives up. The loader uses this too, so
// nothing here may need ns-3.
namespace ns3::fastcalendar
{

namespace setting
{
/// All are in this variable, as names and values between separators. The folder comes first, so in
/// a script's log of its environment they are one word that varies from run to run.
constexpr const char* VARIABLE = "FAST_CALENDAR_PROBE";
constexpr char SEPARATOR = '\x1f';

constexpr const char* LIBRARY = "library";
constexpr const char* FOLDER = "folder";
constexpr const char* MODE = "mode";
constexpr const char* SCHEDULER = "scheduler";
constexpr const char* REFERENCE = "reference";
constexpr const char* STALL = "stall";
/// Set when the evidence matters more than the job, which otherwise goes on without it.
constexpr const char* MUST_REPORT = "must-report";
constexpr const char* CLOSER_LOOK = "closer-look";
constexpr const char* TRACE_FOLDER = "trace-folder";
constexpr const char* WHOLE_TRACE = "whole-trace";
constexpr const char* PENDING_AT = "pending-at";
} // namespace setting

namespace mode
{
constexpr const char* COUNT = "count";
constexpr const char* FINGERPRINT = "fingerprint";
constexpr const char* LOCKSTEP = "lockstep";
constexpr const char* PROFILE = "profile";
} // namespace mode

/// Every kind of probe has this TypeId.
constexpr const char* PROBE_NAME = "ns3::FastCalendarProbe";

constexpr const char* EVIDENCE_SUFFIX = ".evidence";
constexpr const char* PROBLEM_SUFFIX = ".problem";
constexpr const char* TRACE_SUFFIX = ".trace";

/// Where Open MPI and the MPICH family give a process its rank, and the number of ranks.
constexpr std::array<std::pair<const char*, const char*>, 2> MPI_VARIABLES{
    {{"OMPI_COMM_WORLD_RANK", "OMPI_COMM_WORLD_SIZE"}, {"PMI_RANK", "PMI_SIZE"}}};

/// The status of a failure of our own, as env and timeout use it.
constexpr int EXIT_TOOL_FAILURE = 125;

/// Empty if the tool did not set it. All are read at the first call, which is made as the library
/// loads, so the program may do what it likes to its environment.
inline std::string
GetSetting(const char* name)
{
    // Never destroyed: a program may simulate from a static destructor.
    static const auto* const settings = [] {
        auto* found = new std::map<std::string, std::string>;
        const char* variable = std::getenv(setting::VARIABLE);
        std::istringstream all(variable != nullptr ? variable : "");
        for (std::string key; std::getline(all, key, setting::SEPARATOR);)
        {
            std::getline(all, (*found)[key], setting::SEPARATOR);
        }
        return found;
    }();
    const auto found = settings->find(name);
    return found != settings->end() ? found->second : "";
}

/// Ends the program, and leaves the reason for the tool to tell.
[[noreturn]] inline void
GiveUp(const std::string& reason)
{
    std::ofstream file(GetSetting(setting::FOLDER) + "/" + std::to_string(getpid()) +
                       PROBLEM_SUFFIX);
    if (!(file << reason << std::flush))
    {
        std::fprintf(stderr, "fast-calendar: %s\n", reason.c_str());
    }
    std::_Exit(EXIT_TOOL_FAILURE);
}

} // namespace ns3::fastcalendar

#endif
