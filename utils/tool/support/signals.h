// SPDX-License-Identifier: GPL-2.0-only

#ifndef FAST_CALENDAR_SIGNALS_H
#define FAST_CALENDAR_SIGNALS_H

#include <csignal>
#include <optional>

namespace ns3::fastcalendar
{

/// Thrown to unwind, so that no child or temporary file outlives a Ctrl-C.
struct Interrupted
{
    int signal;
};

/// Holds back the signals that end a process, so that the tool meets them where it can clean up.
class Signals
{
  public:
    struct Arrival
    {
        int signal;
        bool fromTerminal; ///< Then the whole process group has had it already.
    };

    static Signals& Get();

    /// Readable when a signal is waiting, or a child has changed state.
    int Descriptor() const
    {
        return m_descriptor;
    }

    /// The mask that the tool started with, for its children.
    const sigset_t& OriginalMask() const
    {
        return m_original;
    }

    /// The next waiting signal, if any.
    std::optional<Arrival> Take() const;
    void ThrowIfInterrupted() const;

    /// Ends the tool as this signal would.
    [[noreturn]] static void DieBy(int signal);

  private:
    Signals();

    sigset_t m_original{};
    int m_descriptor;
};

} // namespace ns3::fastcalendar

#endif
