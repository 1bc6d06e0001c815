// SPDX-License-Identifier: GPL-2.0-only

#ifndef FAST_CALENDAR_PROTOCOL_H
#define FAST_CALENDAR_PROTOCOL_H

#include <cstdio>
#include <cstdlib>
#include <fstream>
#include <string>
#include <unistd.h>

// How the tool instructs the probe, and how the probe gives up. The loader uses this too, so
// nothing here may need ns-3.
namespace ns3::fastcalendar
{

namespace setting
{
constexpr const char* LIBRARY = "FAST_CALENDAR_PROBE_LIBRARY";
constexpr const char* FOLDER = "FAST_CALENDAR_PROBE_FOLDER";
constexpr const char* MODE = "FAST_CALENDAR_PROBE_MODE";
constexpr const char* SCHEDULER = "FAST_CALENDAR_PROBE_SCHEDULER";
constexpr const char* REFERENCE = "FAST_CALENDAR_PROBE_REFERENCE";
constexpr const char* STALL = "FAST_CALENDAR_PROBE_STALL";
constexpr const char* TRACE_FOLDER = "FAST_CALENDAR_PROBE_TRACE_FOLDER";
constexpr const char* WHOLE_TRACE = "FAST_CALENDAR_PROBE_WHOLE_TRACE";
constexpr const char* PENDING_AT = "FAST_CALENDAR_PROBE_PENDING_AT";
} // namespace setting

namespace mode
{
constexpr const char* COUNT = "count";
constexpr const char* FINGERPRINT = "fingerprint";
constexpr const char* LOCKSTEP = "lockstep";
constexpr const char* PROFILE = "profile";
} // namespace mode

constexpr const char* EVIDENCE_SUFFIX = ".evidence";
constexpr const char* PROBLEM_SUFFIX = ".problem";
constexpr const char* TRACE_SUFFIX = ".trace";

/// The status of a failure of our own, as env and timeout use it.
constexpr int EXIT_TOOL_FAILURE = 125;

/// Empty if the tool did not set it.
inline std::string
GetSetting(const char* name)
{
    const char* value = std::getenv(name);
    return value != nullptr ? value : "";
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
