// SPDX-License-Identifier: GPL-2.0-only

#include "signals.h"

#include <cstdio>
#include <cstdlib>
#include <sys/resource.h>
#include <sys/signalfd.h>
#include <unistd.h>
#include <vector>

namespace ns3::fastcalendar
{

Signals&
Signals::Get()
{
    static Signals signals;
    return signals;
}

Signals::Signals()
{
    sigset_t held;
    sigemptyset(&held);
    // A parent that ignores SIGCHLD would have our children reaped before we see their status.
    std::signal(SIGCHLD, SIG_DFL);
    // Batch systems warn a job with any of these.
    std::vector<int> signals{SIGINT,  SIGTERM, SIGHUP,  SIGQUIT, SIGUSR1,
                             SIGUSR2, SIGALRM, SIGXCPU, SIGPWR,  SIGCHLD};
    for (int signal = SIGRTMIN; signal <= SIGRTMAX; ++signal)
    {
        signals.push_back(signal);
    }
    for (const int signal : signals)
    {
        // One that is ignored, as under nohup, stays ignored.
        struct sigaction action = {};
        sigaction(signal, nullptr, &action);
        if (action.sa_handler != SIG_IGN)
        {
            sigaddset(&held, signal);
        }
    }
    m_descriptor = signalfd(-1, &held, SFD_NONBLOCK | SFD_CLOEXEC);
    // These become errors from write.
    sigaddset(&held, SIGPIPE);
    sigaddset(&held, SIGXFSZ);
    sigprocmask(SIG_BLOCK, &held, &m_original);
}

std::optional<Signals::Arrival>
Signals::Take() const
{
    signalfd_siginfo info{};
    while (read(m_descriptor, &info, sizeof(info)) == sizeof(info))
    {
        if (info.ssi_signo != SIGCHLD)
        {
            // A terminal that closes tells only the leader of its session.
            const bool toAll = info.ssi_signo == SIGHUP
                                   ? getsid(0) != getpid()
                                   : info.ssi_signo == SIGINT || info.ssi_signo == SIGQUIT;
            return Arrival{static_cast<int>(info.ssi_signo), toAll && info.ssi_code == SI_KERNEL};
        }
    }
    return std::nullopt;
}

void
Signals::ThrowIfInterrupted() const
{
    if (const auto arrival = Take())
    {
        throw Interrupted{arrival->signal};
    }
}

void
Signals::DieBy(int signal)
{
    std::fflush(nullptr);
    // The program's core dump is the one that the user wants.
    const rlimit noCore{0, 0};
    setrlimit(RLIMIT_CORE, &noCore);
    std::signal(signal, SIG_DFL);
    sigset_t only;
    sigemptyset(&only);
    sigaddset(&only, signal);
    sigprocmask(SIG_UNBLOCK, &only, nullptr);
    raise(signal);
    std::_Exit(128 + signal);
}

} // namespace ns3::fastcalendar
