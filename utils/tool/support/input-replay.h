// SPDX-License-Identifier: GPL-2.0-only

#ifndef FAST_CALENDAR_INPUT_REPLAY_H
#define FAST_CALENDAR_INPUT_REPLAY_H

#include "files.h"

#include <fstream>
#include <poll.h>

namespace ns3::fastcalendar
{

/// Gives every run of a program the same standard input. It reads the tool's own only as a run
/// needs it, so an input that never ends holds nothing up. A terminal counts as empty.
class InputReplay
{
  public:
    InputReplay();
    InputReplay(const InputReplay&) = delete;
    InputReplay& operator=(const InputReplay&) = delete;
    ~InputReplay();

    /// Rewinds, and returns the descriptor that the next run reads from.
    int Start();
    /// What must be ready before Advance can do anything.
    pollfd Awaited() const;
    void Advance();

  private:
    void CloseIfDone();

    TemporaryFolder m_folder;
    std::fstream m_spool;
    std::streamoff m_stored = 0;
    std::streamoff m_sent = 0;
    bool m_ended;
    int m_readEnd = -1;
    int m_writeEnd = -1;
};

} // namespace ns3::fastcalendar

#endif
