// SPDX-License-Identifier: GPL-2.0-only

#ifndef FAST_CALENDAR_INPUT_TAP_H
#define FAST_CALENDAR_INPUT_TAP_H

#include "../descriptor.h"
#include "../files.h"

#include <poll.h>

namespace ns3::fastcalendar
{

/// Passes the tool's standard input, a pipe or a socket, on to the real run, and keeps a copy for
/// the others. It shows the run each piece before it takes it, so what the run leaves unread is
/// still there for the next command.
class InputTap
{
  public:
    InputTap();

    /// What the real run reads from.
    int Outlet() const
    {
        return m_readEnd.Get();
    }

    /// What must be ready before Advance can do anything.
    pollfd Awaited() const;
    void Advance();
    /// Call when the real run has ended.
    void Finish();

    fs::path Copy() const
    {
        return m_folder.Path() / "stdin";
    }

    /// False if the disk had no room for all of it.
    bool IsCopyWhole() const
    {
        return m_whole;
    }

  private:
    void Take(ssize_t bytes);

    TemporaryFolder m_folder;
    Descriptor m_copy;
    Descriptor m_readEnd;
    Descriptor m_writeEnd;
    ssize_t m_shown = 0;
    bool m_whole = true;
};

} // namespace ns3::fastcalendar

#endif
