// SPDX-License-Identifier: GPL-2.0-only

#include "probed-run.h"

#include "executables.h"
#include "probe-environment.h"
#include "signals.h"
#include "starting-point.h"
#include "stopwatch.h"
#include "text.h"

#include <algorithm>
#include <cstring>
#include <fcntl.h>
#include <fmt/format.h>
#include <fmt/ranges.h>
#include <numeric>
#include <sstream>
#include <sys/stat.h>
#include <sys/wait.h>

namespace ns3::fastcalendar
{

namespace
{

/// Shorter runs show no progress.
constexpr double QUIET_SECONDS = 1;
constexpr std::streamoff STDERR_TAIL_BYTES = 400;
/// Enough for the evidence of a few processes.
constexpr off_t LEAST_ROOM = 65536;
constexpr size_t COMMAND_WIDTH = 120;

void
CheckRoom(const fs::path& folder)
{
    const fs::path path = folder / "room";
    const Descriptor file(open(path.c_str(), O_WRONLY | O_CREAT | O_CLOEXEC, S_IRUSR | S_IWUSR));
    const int error = file.IsOpen() ? posix_fallocate(file.Get(), 0, LEAST_ROOM) : errno;
    unlink(path.c_str());
    if (error != 0)
    {
        throw NoRoom("cannot write in TMPDIR, " + folder.parent_path().string() + ": " +
                     std::strerror(error));
    }
}

std::unique_ptr<TemporaryFolder>
MakeFolder()
{
    std::unique_ptr<TemporaryFolder> folder;
    try
    {
        folder = std::make_unique<TemporaryFolder>();
    }
    catch (const std::runtime_error& error)
    {
        throw NoRoom(error.what());
    }
    CheckRoom(folder->Path());
    return folder;
}

Program
WordsOf(std::istream&& endedByZeros)
{
    Program words;
    for (std::string word; std::getline(endedByZeros, word, '\0');)
    {
        words.push_back(word);
    }
    return words;
}

std::string
Named(const Program& arguments)
{
    return "`" + Shortened(Joined(arguments), COMMAND_WIDTH) + "`";
}

} // namespace

ProbedRun::ProbedRun(const Request& request)
    : m_folder(MakeFolder()),
      m_program(FindProgram(request.program.front()))
{
    if (struct stat file = {}; stat(m_program.c_str(), &file) == 0)
    {
        m_programTime = file.st_mtime;
    }
    Command command;
    command.arguments = request.program;
    command.environment = ProbeEnvironment(request, Folder());
    command.limitSeconds = request.limitSeconds;
    StartingPoint::Setup setup;
    if (request.start != nullptr)
    {
        setup = request.start->Begin(Folder());
        setup.ApplyTo(command);
        command.captureIn = Folder();
        m_files = setup.files;
    }
    Progress progress;
    const Stopwatch watch;
    command.onTick = [&] {
        if (request.onTick)
        {
            ReadEvidence();
            request.onTick(*this);
        }
        else if (request.start != nullptr && progress.IsShown() && watch.Seconds() > QUIET_SECONDS)
        {
            ReadEvidence();
            progress.Show(fmt::format("{}: {} events", request.label, Grouped(Events())));
        }
    };
    m_exit = Execute(command);
    ReadEvidence();
    FindEndings(setup.tracer.get());
    if (request.start != nullptr)
    {
        std::map<int64_t, pid_t> launches;
        for (const Process* simulation : Simulations())
        {
            launches[simulation->evidence.identity.launched] = simulation->evidence.identity.pid;
        }
        request.start->End(setup, launches);
        // Output that a full disk cut short would prove nothing.
        CheckRoom(Folder());
    }
    std::error_code gone;
    for (const fs::path& file : fs::directory_iterator(Folder(), gone))
    {
        // An empty one found no room, and its process said so on standard error.
        if (file.extension() == PROBLEM_SUFFIX && !fs::is_empty(file))
        {
            throw std::runtime_error(ReadFile(file));
        }
    }
}

Exit
ProbedRun::WithoutEvidence(const Request& request)
{
    Command command;
    command.arguments = request.program;
    command.environment = ProbeEnvironment(request, "/dev/null");
    return Execute(command);
}

void
ProbedRun::ReadEvidence()
{
    // A sweep can have thousands, and those that have exited change no more.
    std::map<std::string, size_t> known;
    for (size_t i = 0; i < m_processes.size(); ++i)
    {
        known[m_processes[i].file] = i;
    }
    const size_t knownCount = m_processes.size();
    std::error_code gone;
    const fs::directory_iterator files(Folder(), gone);
    m_evidenceLost = static_cast<bool>(gone);
    for (const fs::path& file : files)
    {
        const auto old = known.find(file);
        const bool settled =
            m_exit.process == 0 && old != known.end() && m_processes[old->second].evidence.exited;
        if (file.extension() != EVIDENCE_SUFFIX || settled)
        {
            continue;
        }
        Process process{file, {}, {}, {}};
        std::ifstream contents(file, std::ios::binary);
        if (!contents.read(reinterpret_cast<char*>(&process.evidence), sizeof(Evidence)))
        {
            m_evidenceLost = true;
        }
        else if (process.evidence.identity.pid != 0)
        {
            process.evidence.AddUp();
            process.arguments = WordsOf(std::move(contents));
            (old != known.end() ? m_processes[old->second] : m_processes.emplace_back()) = process;
        }
    }
    if (m_processes.size() > knownCount)
    {
        std::stable_sort(m_processes.begin(), m_processes.end(), [](const auto& a, const auto& b) {
            return a.evidence.identity.launched < b.evidence.identity.launched;
        });
    }
}

void
ProbedRun::FindEndings(const Tracer* tracer)
{
    // A long sweep uses a process number more than once.
    std::map<std::pair<pid_t, int64_t>, int> statuses{
        {{m_exit.process, SteadyNanoseconds()}, m_exit.status}};
    if (tracer != nullptr)
    {
        for (const Tracer::Ending& ending : tracer->Endings())
        {
            statuses[{ending.process, ending.time}] = ending.status;
        }
        for (const std::string& arguments : tracer->Missed())
        {
            m_missed.push_back(WordsOf(std::istringstream(arguments)));
        }
    }
    int64_t busyUntil = 0;
    for (Process& process : m_processes)
    {
        const Identity& identity = process.evidence.identity;
        const auto seen = statuses.lower_bound({identity.pid, identity.launched});
        if (seen != statuses.end() && seen->first.first == identity.pid)
        {
            process.ending = Exit{seen->second};
            if (process.evidence.executed > 0)
            {
                m_overlapped = m_overlapped || identity.launched < busyUntil;
                busyUntil = std::max(busyUntil, seen->first.second);
            }
        }
        else if (process.evidence.exited)
        {
            process.ending = Exit{W_EXITCODE(process.evidence.exitStatus, 0)};
        }
    }
}

std::vector<const ProbedRun::Process*>
ProbedRun::Simulations() const
{
    std::vector<const Process*> simulations;
    for (const Process& process : m_processes)
    {
        const Evidence& evidence = process.evidence;
        // A child that simulates nothing, as one that runs gnuplot, may have any exit status.
        const bool failed =
            process.ending && (evidence.identity.forked ? process.ending->Signal() != 0
                                                        : !process.ending->Succeeded());
        if (evidence.executed > 0 || evidence.replaced || evidence.difference.found ||
            (failed && (evidence.simulations > 0 || LinksNs3(evidence.identity.executable.Get()))))
        {
            simulations.push_back(&process);
        }
    }
    return simulations;
}

const ProbedRun::Process&
ProbedRun::Busiest() const
{
    return *std::max_element(
        m_processes.begin(), m_processes.end(),
        [](const auto& a, const auto& b) { return a.evidence.executed < b.evidence.executed; });
}

uint64_t
ProbedRun::Events() const
{
    return std::accumulate(
        m_processes.begin(), m_processes.end(), uint64_t{0},
        [](uint64_t sum, const Process& one) { return sum + one.evidence.executed; });
}

double
ProbedRun::RunSeconds() const
{
    return std::accumulate(
        m_processes.begin(), m_processes.end(), 0.0,
        [](double sum, const Process& one) { return sum + one.evidence.runSeconds; });
}

bool
ProbedRun::WasReplaced() const
{
    return std::any_of(m_processes.begin(), m_processes.end(),
                       [](const Process& process) { return process.evidence.replaced; });
}

std::string
ProbedRun::MissedRanks() const
{
    std::map<int, std::set<int>> seenBySize;
    for (const Process& process : m_processes)
    {
        seenBySize[process.evidence.identity.ranks].insert(process.evidence.identity.rank);
    }
    // A tool that is itself one of the ranks answers for that one alone.
    const bool isRank =
        std::any_of(MPI_VARIABLES.begin(), MPI_VARIABLES.end(),
                    [](const auto& names) { return std::getenv(names.first) != nullptr; });
    for (const auto& [ranks, seen] : seenBySize)
    {
        if (!isRank && static_cast<int>(seen.size()) < ranks)
        {
            return fmt::format("of {} MPI ranks, the probe saw only {} {}; the others ran on "
                               "another machine, or without LD_PRELOAD",
                               ranks, seen.size() == 1 ? "rank" : "ranks", fmt::join(seen, ", "));
        }
    }
    return "";
}

std::string
ProbedRun::Missed() const
{
    if (m_evidenceLost)
    {
        return "some evidence was lost, since TMPDIR filled up or was emptied";
    }
    if (std::string ranks = MissedRanks(); !ranks.empty() || m_missed.empty())
    {
        return ranks;
    }
    return fmt::format("{}{} ran without the probe. Link ns-3 as shared libraries, and let the "
                       "wrapper pass its environment on (in Python: env={{**os.environ, ...}})",
                       Named(m_missed.front()),
                       m_missed.size() > 1 ? fmt::format(" and {} more", m_missed.size() - 1) : "");
}

std::string
ProbedRun::Doubt() const
{
    if (WasReplaced())
    {
        return "the program replaced the scheduler: it chose another, by setting SchedulerType or "
               "calling Simulator::SetScheduler; take that out, so that the tool can choose";
    }
    if (m_processes.empty() && HasNs3BuiltIn(m_program))
    {
        return "the program has ns-3 linked statically, so the probe cannot enter it; use a shared "
               "build of ns-3";
    }
    if (std::string missed = Missed(); !missed.empty() || Events() > 0)
    {
        return missed;
    }
    if (m_processes.empty())
    {
        return "no process started with ns-3's shared libraries: the program is not an ns-3 "
               "program, is linked statically, or runs behind a wrapper that clears LD_PRELOAD";
    }
    return m_exit.Succeeded()
               ? "the program ran no event; does it call Simulator::Run?"
               : "the program ended with " + m_exit.Describe() + " before it ran an event";
}

std::string
ProbedRun::FailedProcess() const
{
    for (const Process* simulation : Simulations())
    {
        if (simulation->ending && !simulation->ending->Succeeded())
        {
            return Named(simulation->arguments) + " ended with " + simulation->ending->Describe();
        }
    }
    return "";
}

std::string
ProbedRun::DescribeFailure() const
{
    std::ifstream file(Folder() / "stderr", std::ios::binary | std::ios::ate);
    file.seekg(std::max<std::streamoff>(file.tellg() - STDERR_TAIL_BYTES, 0));
    std::string description = m_exit.Describe();
    for (std::string line; std::getline(file, line);)
    {
        description += line.empty() ? "" : " | " + Printable(line);
    }
    return description;
}

std::map<fs::path, int64_t>
ProbedRun::Programs() const
{
    std::error_code gone;
    std::map<fs::path, int64_t> programs{{fs::weakly_canonical(m_program, gone), m_programTime}};
    for (const Process* simulation : Simulations())
    {
        const Identity& identity = simulation->evidence.identity;
        programs.emplace(identity.executable.Get(), identity.executableTime);
    }
    return programs;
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
