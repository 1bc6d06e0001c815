// SPDX-License-Identifier: GPL-2.0-only

#include "tracer.h"

#include "../executables.h"
#include "../stopwatch.h"

#include <boost/algorithm/string/predicate.hpp>
#include <csignal>
#include <cstring>
#include <fstream>
#include <sys/ptrace.h>
#include <sys/wait.h>

namespace ns3::fastcalendar
{

namespace
{

constexpr long OPTIONS = PTRACE_O_EXITKILL | PTRACE_O_TRACEFORK | PTRACE_O_TRACEVFORK |
                         PTRACE_O_TRACECLONE | PTRACE_O_TRACEEXEC | PTRACE_O_TRACEEXIT |
                         PTRACE_O_TRACESECCOMP | PTRACE_O_TRACESYSGOOD;
constexpr int END_OF_CALL = SIGTRAP | 0x80;

std::string
ProcFile(pid_t thread, const char* name)
{
    return "/proc/" + std::to_string(thread) + "/" + name;
}

std::string
TryTracing()
{
    if (SystemCall::ARCHITECTURE == 0)
    {
        return "the tool follows system calls only on x86-64 and Arm64";
    }
    const pid_t child = fork();
    if (child < 0)
    {
        ThrowErrno("cannot start a process");
    }
    if (child == 0)
    {
        _exit(ptrace(PTRACE_TRACEME, 0, 0, 0) == 0 && TrapFileCalls() ? 0 : errno);
    }
    int status = 0;
    waitpid(child, &status, 0);
    return status == 0 ? ""
                       : std::string("this system refuses ptrace or seccomp (") +
                             std::strerror(WIFEXITED(status) ? WEXITSTATUS(status) : EPERM) + ")";
}

} // namespace

const std::string&
Tracer::WhyUnavailable()
{
    static const std::string reason = TryTracing();
    return reason;
}

Tracer::Tracer(std::unique_ptr<Redirector> redirector)
    : m_redirector(std::move(redirector))
{
}

bool
Tracer::Attach(pid_t child)
{
    return ptrace(PTRACE_SEIZE, child, 0, OPTIONS) == 0;
}

bool
Tracer::PrepareChild() const
{
    return !m_redirector || TrapFileCalls();
}

void
Tracer::Handle(pid_t thread, int status)
{
    if (!WIFSTOPPED(status))
    {
        m_endings.push_back({thread, SteadyNanoseconds(), status});
        m_processOf.erase(thread);
        m_toRestore.erase(thread);
        return;
    }
    const int event = status >> 16;
    const int signal = WSTOPSIG(status);
    if (event == PTRACE_EVENT_SECCOMP && m_redirector)
    {
        unsigned long index = 0;
        if (ptrace(PTRACE_GETEVENTMSG, thread, 0, &index) != 0)
        {
            return; // It was killed meanwhile.
        }
        SystemCall call(thread);
        m_redirector->Handle(call, static_cast<unsigned>(index), ProcessOf(thread));
        if (const auto arguments = call.Commit())
        {
            m_toRestore[thread] = *arguments;
            ptrace(PTRACE_SYSCALL, thread, 0, 0);
            return;
        }
    }
    else if (const auto changed = m_toRestore.extract(thread); changed && signal == END_OF_CALL)
    {
        SystemCall(thread).Restore(changed.mapped());
    }
    else if (event == PTRACE_EVENT_EXIT && ProcessOf(thread) == thread && LacksProbe(thread))
    {
        m_missed.push_back(ReadFile(ProcFile(thread, "cmdline")));
    }
    else if (event == PTRACE_EVENT_STOP && signal != SIGTRAP)
    {
        // Stopped as by Ctrl-Z, and so it stays.
        ptrace(PTRACE_LISTEN, thread, 0, 0);
        return;
    }
    ptrace(PTRACE_CONT, thread, 0,
           static_cast<long>(event == 0 && signal != END_OF_CALL ? signal : 0));
}

pid_t
Tracer::ProcessOf(pid_t thread)
{
    const auto [known, isNew] = m_processOf.emplace(thread, thread);
    if (isNew)
    {
        std::ifstream status(ProcFile(thread, "status"));
        for (std::string word; status >> word && word != "Tgid:";)
        {
        }
        status >> known->second;
    }
    return known->second;
}

bool
Tracer::LacksProbe(pid_t process)
{
    bool hasCore = false;
    std::ifstream maps(ProcFile(process, "maps"));
    for (std::string line; std::getline(maps, line);)
    {
        if (boost::contains(line, "fast-calendar/probe.so"))
        {
            return false;
        }
        const std::string file = line.substr(line.rfind('/') + 1);
        hasCore =
            hasCore || (boost::contains(line, " r-xp ") && boost::starts_with(file, "libns3") &&
                        (boost::contains(file, "-core") || boost::contains(file, "-monolib")));
    }
    std::error_code gone;
    const fs::path program = fs::read_symlink(ProcFile(process, "exe"), gone);
    // ldd maps the libraries and runs nothing. The tool is there if the program cannot be started.
    if (gone || boost::starts_with(program.filename().string(), "ld-") ||
        program == fs::read_symlink("/proc/self/exe"))
    {
        return false;
    }
    const auto [known, isNew] = m_hasNs3BuiltIn.emplace(program, false);
    if (isNew)
    {
        known->second = HasNs3BuiltIn(ProcFile(process, "exe"));
    }
    return hasCore || known->second;
}

} // namespace ns3::fastcalendar
