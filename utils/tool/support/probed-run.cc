// SPDX-License-Identifier: GPL-2.0-only

#include "probed-run.h"

#include "signals.h"
#include "stopwatch.h"
#include "text.h"

#include <algorithm>
#include <fmt/core.h>
#include <iterator>

namespace ns3::fastcalendar
{
namespace
{

/// Shorter runs show no progress.
constexpr double QUIET_SECONDS = 1;
constexpr std::streamoff STDERR_TAIL_BYTES = 400;

fs::path
Helper(const char* name)
{
    fs::path path =
        fs::read_symlink("/proc/self/exe").parent_path().parent_path() / "libexec/fast-calendar" /
        name;
    if (!fs::exists(path))
    {
        throw std::runtime_error("the installation is incomplete: " + path.string() +
                                 " is missing");
    }
    return path;
}

std::string
Prepended(const std::string& value, const char* variable)
{
    const std::string old = std::getenv(variable) != nullptr ? std::getenv(variable) : "";
    return old.empty() ? value : value + ":" + old;
}

bool
HasNs3BuiltIn(const fs::path& program)
{
    const std::string contents = ReadFile(program);
    return contents.rfind("\177ELF", 0) == 0 &&
           contents.find("ns3::DefaultSimulatorImpl") != std::string::npos;
}

} // namespace

ProbedRun::ProbedRun(const Request& request)
    : m_programName(request.program.front())
{
    Progress progress;
    const Stopwatch watch;
    Command command{request.program, Environment(request), {},
                    request.input,   request.limitSeconds, {}};
    if (request.input != nullptr)
    {
        command.captureIn = m_folder->Path();
    }
    command.onTick = [&] {
        if (progress.IsShown() && watch.Seconds() > QUIET_SECONDS)
        {
            ReadEvidence();
            const double now = Events() == 0 ? 0
                                             : static_cast<double>(m_processes[0].evidence.now) /
                                                   m_processes[0].evidence.stepsPerSecond;
            progress.Show(
                fmt::format("{}: {} events, at {:.2f} s", request.label, Grouped(Events()), now));
        }
    };
    m_exit = Execute(command);
    ReadEvidence();
    for (const fs::path& file : fs::directory_iterator(m_folder->Path()))
    {
        if (file.extension() == PROBLEM_SUFFIX)
        {
            throw std::runtime_error(ReadFile(file));
        }
    }
}

std::map<std::string, std::string>
ProbedRun::Environment(const Request& request) const
{
    // LD_PRELOAD cannot hold a path with a space or a colon in it.
    std::string loader = Helper("loader.so");
    if (loader.find_first_of(" :") != std::string::npos)
    {
        fs::create_symlink(loader, m_folder->Path() / "loader.so");
        loader = m_folder->Path() / "loader.so";
    }
    std::map<std::string, std::string> environment = request.settings;
    environment.insert({{"LD_PRELOAD", Prepended(loader, "LD_PRELOAD")},
                        // AddressSanitizer otherwise refuses to start behind a preloaded library.
                        {"ASAN_OPTIONS", Prepended("verify_asan_link_order=0", "ASAN_OPTIONS")},
                        {setting::LIBRARY, Helper("probe.so")},
                        {setting::FOLDER, m_folder->Path()},
                        {setting::MODE, request.mode},
                        {setting::SCHEDULER, request.scheduler}});
    return environment;
}

void
ProbedRun::ReadEvidence()
{
    m_processes.clear();
    for (const fs::path& file : fs::directory_iterator(m_folder->Path()))
    {
        Evidence evidence{};
        if (file.extension() == EVIDENCE_SUFFIX &&
            std::ifstream(file, std::ios::binary)
                .read(reinterpret_cast<char*>(&evidence), sizeof(evidence)))
        {
            evidence.AddUp();
            m_processes.push_back({file, evidence});
        }
    }
    std::sort(m_processes.begin(), m_processes.end(), [](const Process& a, const Process& b) {
        return std::tie(a.evidence.executed, a.evidence.fingerprint) >
               std::tie(b.evidence.executed, b.evidence.fingerprint);
    });
}

uint64_t
ProbedRun::Events() const
{
    uint64_t events = 0;
    for (const Process& process : m_processes)
    {
        events += process.evidence.executed;
    }
    return events;
}

bool
ProbedRun::WasReplaced() const
{
    return std::any_of(m_processes.begin(), m_processes.end(),
                       [](const Process& process) { return process.evidence.replaced; });
}

std::string
ProbedRun::Doubt() const
{
    if (WasReplaced())
    {
        return "the program replaced the scheduler, by setting SchedulerType or calling "
               "Simulator::SetScheduler; take that out, so that the tool can choose";
    }
    if (Events() > 0)
    {
        return "";
    }
    if (!m_processes.empty())
    {
        return m_exit.Succeeded()
                   ? "the program ran no event; does it call Simulator::Run?"
                   : "the program ended with " + m_exit.Describe() + " before it ran an event";
    }
    if (HasNs3BuiltIn(FindProgram(m_programName)))
    {
        return "the program has ns-3 linked statically, so the probe cannot enter it; use a shared "
               "build of ns-3";
    }
    return "no process started with ns-3's shared libraries: the program is not an ns-3 program, "
           "is linked statically, loads ns-3 from Python, or runs behind a wrapper that clears "
           "LD_PRELOAD";
}

std::string
ProbedRun::DescribeFailure() const
{
    std::ifstream file(m_folder->Path() / "stderr", std::ios::binary | std::ios::ate);
    file.seekg(std::max<std::streamoff>(file.tellg() - STDERR_TAIL_BYTES, 0));
    std::string description = m_exit.Describe();
    for (std::string line; std::getline(file, line);)
    {
        description += line.empty() ? "" : " | " + Printable(line);
    }
    return description;
}

int
PassOn(const Exit& exit)
{
    if (exit.Signal() != 0)
    {
        throw Interrupted{exit.Signal()};
    }
    return exit.Code();
}

} // namespace ns3::fastcalendar
