// SPDX-License-Identifier: GPL-2.0-only

#ifndef FAST_CALENDAR_TRACER_H
#define FAST_CALENDAR_TRACER_H

#include "redirector.h"

namespace ns3::fastcalendar
{

/// Follows every process of a run, as a debugger would. So it knows how each one ended, whatever
/// its parent makes of that, and they all end if the tool is killed.
class Tracer
{
  public:
    struct Ending
    {
        pid_t process;
        int64_t time; ///< On the steady clock, in nanoseconds.
        int status;   ///< As waitpid gives it.
    };

    /// Why this system does not let the tool trace; empty if it does.
    static const std::string& WhyUnavailable();

    /// Without a redirector, the run's system calls are left alone.
    explicit Tracer(std::unique_ptr<Redirector> redirector);

    /// The parent calls this first,
    static bool Attach(pid_t child);
    /// and then the child calls this, before it runs the program.
    bool PrepareChild() const;
    /// Takes what waitpid gave, and lets a stopped thread go on.
    void Handle(pid_t thread, int status);

    const std::vector<Ending>& Endings() const
    {
        return m_endings;
    }

    /// The command lines of those that had ns-3 in them and no probe. Each word ends in a zero.
    const std::vector<std::string>& Missed() const
    {
        return m_missed;
    }

  private:
    pid_t ProcessOf(pid_t thread);
    bool LacksProbe(pid_t process);

    std::unique_ptr<Redirector> m_redirector;
    std::map<pid_t, pid_t> m_processOf;
    std::map<pid_t, SystemCall::Arguments> m_toRestore;
    std::map<std::string, bool> m_hasNs3BuiltIn;
    std::vector<Ending> m_endings;
    std::vector<std::string> m_missed;
};

} // namespace ns3::fastcalendar

#endif
