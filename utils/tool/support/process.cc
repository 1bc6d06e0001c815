// SPDX-License-Identifier: GPL-2.0-only

#include "process.h"

#include "input-replay.h"
#include "signals.h"
#include "stopwatch.h"

#include <array>
#include <cstring>
#include <fcntl.h>
#include <fstream>
#include <iterator>
#include <poll.h>
#include <set>
#include <spawn.h>
#include <sstream>
#include <sys/prctl.h>
#include <sys/resource.h>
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
        while (!m_released && !Members().empty())
        {
            for (const pid_t member : Members())
            {
                kill(member, SIGKILL);
                waitpid(member, nullptr, 0);
            }
        }
    }

    /// Reaps those that have ended, and returns true if that was all of them.
    bool HasEnded() const
    {
        for (const pid_t member : Members())
        {
            waitpid(member, nullptr, WNOHANG);
        }
        return Members().empty();
    }

    /// Lets the members that are still running go on.
    void Release()
    {
        m_released = true;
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
    bool m_released = false;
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

pid_t
Spawn(const Command& command)
{
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    if (command.captureIn)
    {
        if (command.input != nullptr)
        {
            posix_spawn_file_actions_adddup2(&actions, command.input->Start(), STDIN_FILENO);
        }
        else
        {
            posix_spawn_file_actions_addopen(&actions, STDIN_FILENO, "/dev/null", O_RDONLY, 0);
        }
        const int flags = O_WRONLY | O_CREAT | O_APPEND;
        const mode_t mode = S_IRUSR | S_IWUSR;
        posix_spawn_file_actions_addopen(&actions, STDOUT_FILENO,
                                         (*command.captureIn / "stdout").c_str(), flags, mode);
        posix_spawn_file_actions_addopen(&actions, STDERR_FILENO,
                                         (*command.captureIn / "stderr").c_str(), flags, mode);
    }
    posix_spawnattr_t attributes;
    posix_spawnattr_init(&attributes);
    posix_spawnattr_setsigmask(&attributes, &Signals::Get().OriginalMask());
    posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETSIGMASK);

    std::vector<std::string> arguments = command.arguments;
    std::vector<std::string> environment = Environment(command.environment);
    pid_t child = 0;
    const int error = posix_spawnp(&child, arguments[0].c_str(), &actions, &attributes,
                                   Pointers(arguments).data(), Pointers(environment).data());
    posix_spawnattr_destroy(&attributes);
    posix_spawn_file_actions_destroy(&actions);
    if (error != 0)
    {
        throw LaunchError(arguments[0], error);
    }
    return child;
}

double
SecondsOf(const timeval& time)
{
    return static_cast<double>(time.tv_sec) + static_cast<double>(time.tv_usec) * 1e-6;
}

/// Sleeps until a signal, a child's end, a need for input or the next tick.
void
Pause(const Command& command)
{
    std::array<pollfd, 2> awaited{{{Signals::Get().Descriptor(), POLLIN, 0}, {-1, 0, 0}}};
    if (command.input != nullptr)
    {
        awaited[1] = command.input->Awaited();
    }
    if (poll(awaited.data(), awaited.size(), TICK_MILLISECONDS) == 0 && command.onTick)
    {
        command.onTick();
    }
    if (awaited[1].revents != 0)
    {
        command.input->Advance();
    }
}

Exit
Supervise(const Command& command, bool passSignals, const std::function<pid_t()>& start)
{
    const Signals& signals = Signals::Get();
    Family family;
    const Stopwatch wall;
    const pid_t child = start();
    Exit exit;
    rusage usage{};
    bool ended = false;
    bool signalled = false;
    for (;;)
    {
        if (!passSignals)
        {
            signals.ThrowIfInterrupted();
        }
        else if (const auto arrival = signals.Take())
        {
            signalled = true;
            if (!arrival->fromTerminal)
            {
                kill(child, arrival->signal);
            }
        }
        ended = ended || wait4(child, &exit.status, WNOHANG, &usage) == child;
        exit.wallSeconds = wall.Seconds();
        // What a script left in the background is part of a captured run.
        if (ended && (passSignals || family.HasEnded()))
        {
            break;
        }
        if (command.limitSeconds && exit.wallSeconds > *command.limitSeconds)
        {
            exit.cutOff = true;
            exit.status = SIGKILL;
            return exit;
        }
        Pause(command);
    }
    if (!signalled && exit.Signal() == 0)
    {
        family.Release();
    }
    exit.cpuSeconds = SecondsOf(usage.ru_utime) + SecondsOf(usage.ru_stime);
    exit.peakBytes = static_cast<uint64_t>(usage.ru_maxrss) * 1024;
    return exit;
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
    return Supervise(command, !command.captureIn, [&command] { return Spawn(command); });
}

Exit
ExecuteInCopy(const std::function<void()>& function, double limitSeconds)
{
    Command command;
    command.limitSeconds = limitSeconds;
    return Supervise(command, false, [&function] {
        std::fflush(nullptr);
        const pid_t child = fork();
        if (child < 0)
        {
            ThrowErrno("cannot start a process");
        }
        if (child == 0)
        {
            // Unwinding in the copy would remove the temporary files of the original.
            [&function]() noexcept { function(); }();
            std::_Exit(EXIT_SUCCESS);
        }
        return child;
    });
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
