// SPDX-License-Identifier: GPL-2.0-only

#include "process.h"

#include "apart/input-tap.h"
#include "apart/tracer.h"
#include "signals.h"
#include "stopwatch.h"

#include <array>
#include <cstring>
#include <fcntl.h>
#include <fstream>
#include <iterator>
#include <poll.h>
#include <set>
#include <sstream>
#include <sys/prctl.h>
#include <sys/ptrace.h>
#include <sys/resource.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

namespace ns3::fastcalendar
{
namespace
{

constexpr int TICK_MILLISECONDS = 200;

std::set<pid_t>
Children()
{
    std::ifstream list("/proc/thread-self/children");
    return {std::istream_iterator<pid_t>(list), {}};
}

/// The processes that one command starts. Orphans become our children, so none can get away.
class Family
{
  public:
    Family()
    {
        prctl(PR_SET_CHILD_SUBREAPER, 1);
    }

    Family(const Family&) = delete;
    Family& operator=(const Family&) = delete;

    ~Family()
    {
        while (!HasEnded())
        {
            for (const pid_t member : Members())
            {
                kill(member, SIGKILL);
            }
            // One that is traced stops once more on its way out.
            int status = 0;
            if (const pid_t thread = waitpid(-1, &status, __WALL); WIFSTOPPED(status))
            {
                kill(thread, SIGKILL);
                ptrace(PTRACE_CONT, thread, 0, 0);
            }
        }
        prctl(PR_SET_CHILD_SUBREAPER, 0);
    }

    bool HasEnded() const
    {
        return Members().empty();
    }

  private:
    std::set<pid_t> Members() const
    {
        std::set<pid_t> members = Children();
        for (const pid_t stranger : m_strangers)
        {
            members.erase(stranger);
        }
        return members;
    }

    /// A shell can leave us children of its own, as in `fast-calendar ... > >(tee log)`.
    const std::set<pid_t> m_strangers = Children();
};

std::vector<char*>
Pointers(std::vector<std::string>& strings)
{
    std::vector<char*> pointers;
    pointers.reserve(strings.size() + 1);
    for (std::string& string : strings)
    {
        pointers.push_back(string.data());
    }
    pointers.push_back(nullptr);
    return pointers;
}

std::vector<std::string>
Environment(const std::map<std::string, std::string>& overrides)
{
    std::vector<std::string> variables;
    for (char** variable = environ; *variable != nullptr; ++variable)
    {
        if (overrides.count(std::string(*variable, std::strcspn(*variable, "="))) == 0)
        {
            variables.emplace_back(*variable);
        }
    }
    for (const auto& [name, value] : overrides)
    {
        variables.push_back(std::string(name).append("=").append(value));
    }
    return variables;
}

/// Runs in the child. Returns only if the program cannot be started.
void
BecomeProgram(const Command& command, const Descriptor& attached)
{
    const auto redirect = [](const fs::path& file, int flags, int number) {
        const int opened = open(file.c_str(), flags, S_IRUSR | S_IWUSR);
        return opened == number || (dup2(opened, number) >= 0 && close(opened) == 0);
    };
    for (const auto& [number, source] : command.descriptors)
    {
        dup2(source, number);
    }
    const int flags = O_WRONLY | O_CREAT | O_APPEND;
    if (command.captureIn &&
        !((command.takesInput || redirect("/dev/null", O_RDONLY, STDIN_FILENO)) &&
          redirect(*command.captureIn / "stdout", flags, STDOUT_FILENO) &&
          redirect(*command.captureIn / "stderr", flags, STDERR_FILENO)))
    {
        return;
    }
    if (char byte = 0; command.tracer != nullptr &&
                       (read(attached.Get(), &byte, 1) != 1 || !command.tracer->PrepareChild()))
    {
        return;
    }
    if (rlimit core{}; !command.mayDumpCore && getrlimit(RLIMIT_CORE, &core) == 0)
    {
        core.rlim_cur = 0;
        setrlimit(RLIMIT_CORE, &core);
    }
    std::vector<std::string> arguments = command.arguments;
    std::vector<std::string> environment = Environment(command.environment);
    sigprocmask(SIG_SETMASK, &Signals::Get().OriginalMask(), nullptr);
    execvpe(arguments[0].c_str(), Pointers(arguments).data(), Pointers(environment).data());
}

/// The child does not outlive the tool, even if that is killed.
pid_t
Fork()
{
    std::fflush(nullptr);
    const pid_t parent = getpid();
    const pid_t child = fork();
    if (child < 0)
    {
        ThrowErrno("cannot start a process");
    }
    if (child == 0 && (prctl(PR_SET_PDEATHSIG, SIGKILL) != 0 || getppid() != parent))
    {
        std::_Exit(EXIT_FAILURE);
    }
    return child;
}

/// The two ends of a channel that closes when a program starts.
std::array<Descriptor, 2>
Channel()
{
    std::array<int, 2> ends{};
    if (socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends.data()) != 0)
    {
        ThrowErrno("cannot start a process");
    }
    return {Descriptor(ends[0]), Descriptor(ends[1])};
}

double
SecondsOf(const timeval& time)
{
    return static_cast<double>(time.tv_sec) + static_cast<double>(time.tv_usec) * 1e-6;
}

/// Takes one piece of news of a child or a traced thread. Returns false if there is none.
bool
Reap(const Command& command, pid_t child, Exit& exit)
{
    int status = 0;
    rusage usage{};
    const pid_t process = wait4(-1, &status, WNOHANG | __WALL, &usage);
    if (process > 0 && command.tracer != nullptr)
    {
        command.tracer->Handle(process, status);
    }
    if (process == child && exit.process == 0 && !WIFSTOPPED(status))
    {
        exit.process = child;
        exit.status = status;
        exit.cpuSeconds = SecondsOf(usage.ru_utime) + SecondsOf(usage.ru_stime);
        exit.peakBytes = static_cast<uint64_t>(usage.ru_maxrss) * 1024;
    }
    return process > 0;
}

/// Sleeps until a signal, news of a child or a need for input, but no longer than it is told.
void
Pause(const Command& command, int milliseconds)
{
    std::array<pollfd, 2> awaited{{{Signals::Get().Descriptor(), POLLIN, 0}, {-1, 0, 0}}};
    if (command.tap != nullptr)
    {
        awaited[1] = command.tap->Awaited();
    }
    poll(awaited.data(), awaited.size(), milliseconds);
    if (awaited[1].revents != 0)
    {
        command.tap->Advance();
    }
}

/// Without a family, the child is passed our signals, and what it leaves running is left alone.
Exit
Supervise(const Command& command, pid_t child, const Family* family)
{
    const Stopwatch wall;
    Stopwatch sinceTick;
    for (Exit exit;;)
    {
        if (family != nullptr)
        {
            Signals::Get().ThrowIfInterrupted();
        }
        else if (const auto arrival = Signals::Get().Take())
        {
            exit.interrupted = true;
            if (!arrival->fromTerminal)
            {
                kill(child, arrival->signal);
            }
        }
        const bool busy = Reap(command, child, exit);
        exit.wallSeconds = wall.Seconds();
        if (exit.process != 0 && (family == nullptr || (!busy && family->HasEnded())))
        {
            return exit;
        }
        if (command.limitSeconds && exit.wallSeconds > *command.limitSeconds)
        {
            exit.cutOff = true;
            exit.status = SIGKILL;
            return exit;
        }
        if (command.onTick && sinceTick.Seconds() * 1000 >= TICK_MILLISECONDS)
        {
            sinceTick = {};
            try
            {
                command.onTick();
            }
            catch (const std::exception&)
            {
                // A closed terminal, say. The job matters more than a word on its progress.
            }
        }
        Pause(command, busy ? 0 : TICK_MILLISECONDS);
    }
}

} // namespace

int
Exit::Signal() const
{
    return WIFSIGNALED(status) ? WTERMSIG(status) : 0;
}

int
Exit::Code() const
{
    return Signal() != 0 ? 128 + Signal() : WEXITSTATUS(status);
}

std::string
Exit::Describe() const
{
    return Signal() != 0 ? "signal " + std::to_string(Signal()) + " (" + strsignal(Signal()) + ")"
                         : "exit status " + std::to_string(Code());
}

LaunchError::LaunchError(const std::string& program, int error)
    : std::runtime_error("cannot run " + program + ": " + std::strerror(error)),
      code(error == ENOENT ? 127 : 126)
{
}

Exit
Execute(const Command& command)
{
    Signals::Get();
    std::optional<Family> family;
    if (command.captureIn)
    {
        family.emplace();
    }
    const auto [ours, theirs] = Channel();
    const pid_t child = Fork();
    if (child == 0)
    {
        BecomeProgram(command, theirs);
        const int error = errno;
        send(theirs.Get(), &error, sizeof(error), 0);
        std::_Exit(EXIT_FAILURE);
    }
    if (command.tracer != nullptr && (!Tracer::Attach(child) || send(ours.Get(), "", 1, 0) != 1))
    {
        ThrowErrno("cannot follow the program with ptrace");
    }
    const Exit exit = Supervise(command, child, family ? &*family : nullptr);
    if (int error = 0; recv(ours.Get(), &error, sizeof(error), MSG_DONTWAIT) > 0)
    {
        throw LaunchError(command.arguments[0], error);
    }
    return exit;
}

Exit
ExecuteInCopy(const std::function<void()>& function, double limitSeconds)
{
    Signals::Get();
    const Family family;
    const pid_t child = Fork();
    if (child == 0)
    {
        // Unwinding in the copy would remove the temporary files of the original.
        [&function]() noexcept { function(); }();
        std::_Exit(EXIT_SUCCESS);
    }
    Command command;
    command.limitSeconds = limitSeconds;
    return Supervise(command, child, &family);
}

fs::path
FindProgram(const std::string& name)
{
    if (name.find('/') != std::string::npos)
    {
        return name;
    }
    const char* variable = std::getenv("PATH");
    std::istringstream folders(variable != nullptr ? variable : "");
    for (std::string folder; std::getline(folders, folder, ':');)
    {
        if (fs::path path = fs::path(folder) / name; access(path.c_str(), X_OK) == 0)
        {
            return path;
        }
    }
    return {};
}

} // namespace ns3::fastcalendar
