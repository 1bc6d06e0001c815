// SPDX-License-Identifier: GPL-2.0-only

#include "input-replay.h"

#include <array>
#include <climits>
#include <fcntl.h>
#include <unistd.h>

namespace ns3::fastcalendar
{

InputReplay::InputReplay()
    : m_spool(m_folder.Path() / "stdin",
              std::ios::in | std::ios::out | std::ios::trunc | std::ios::binary),
      m_ended(isatty(STDIN_FILENO) != 0)
{
}

InputReplay::~InputReplay()
{
    close(m_readEnd);
    close(m_writeEnd);
}

int
InputReplay::Start()
{
    close(m_readEnd);
    close(m_writeEnd);
    std::array<int, 2> ends{};
    if (pipe2(ends.data(), O_CLOEXEC) != 0)
    {
        ThrowErrno("cannot make a pipe");
    }
    m_readEnd = ends[0];
    m_writeEnd = ends[1];
    m_sent = 0;
    CloseIfDone();
    return m_readEnd;
}

pollfd
InputReplay::Awaited() const
{
    return m_sent < m_stored || m_ended ? pollfd{m_writeEnd, POLLOUT, 0}
                                        : pollfd{STDIN_FILENO, POLLIN, 0};
}

void
InputReplay::Advance()
{
    // A pipe that is ready takes this much without blocking.
    std::array<char, PIPE_BUF> buffer{};
    if (m_sent < m_stored)
    {
        const auto count = std::min<std::streamoff>(m_stored - m_sent, buffer.size());
        m_spool.seekg(m_sent).read(buffer.data(), count);
        m_sent +=
            std::max<ssize_t>(write(m_writeEnd, buffer.data(), static_cast<size_t>(count)), 0);
    }
    else if (const ssize_t count = read(STDIN_FILENO, buffer.data(), buffer.size()); count > 0)
    {
        m_spool.seekp(m_stored).write(buffer.data(), count).flush();
        m_stored += count;
    }
    else
    {
        m_ended = true;
    }
    if (!m_spool)
    {
        ThrowErrno("cannot keep the standard input in " + m_folder.Path().string());
    }
    CloseIfDone();
}

void
InputReplay::CloseIfDone()
{
    if (m_ended && m_sent == m_stored)
    {
        close(m_writeEnd);
        m_writeEnd = -1;
    }
}

} // namespace ns3::fastcalendar
