// SPDX-License-Identifier: GPL-2.0-only

#include "input-tap.h"

#include <array>
#include <climits>
#include <fcntl.h>
#include <sys/ioctl.h>
#include <sys/socket.h>
#include <sys/stat.h>

namespace ns3::fastcalendar
{

InputTap::InputTap()
    : m_copy(open(Copy().c_str(), O_WRONLY | O_CREAT | O_CLOEXEC, S_IRUSR | S_IWUSR))
{
    std::array<int, 2> ends{};
    if (!m_copy.IsOpen() || pipe2(ends.data(), O_CLOEXEC) != 0)
    {
        ThrowErrno("cannot keep the standard input in " + m_folder.Path().string());
    }
    m_readEnd = Descriptor(ends[0]);
    m_writeEnd = Descriptor(ends[1]);
    // A pipe of one page is ready for writing exactly when it has been emptied.
    fcntl(ends[1], F_SETPIPE_SZ, PIPE_BUF);
}

pollfd
InputTap::Awaited() const
{
    return m_shown > 0 || !m_writeEnd.IsOpen() ? pollfd{m_writeEnd.Get(), POLLOUT, 0}
                                               : pollfd{STDIN_FILENO, POLLIN, 0};
}

void
InputTap::Advance()
{
    if (m_shown > 0)
    {
        Take(std::exchange(m_shown, 0));
        return;
    }
    m_shown = tee(STDIN_FILENO, m_writeEnd.Get(), PIPE_BUF, SPLICE_F_NONBLOCK);
    if (m_shown < 0 && errno == EINVAL)
    {
        std::array<char, PIPE_BUF> piece{};
        m_shown = recv(STDIN_FILENO, piece.data(), piece.size(), MSG_PEEK | MSG_DONTWAIT);
        m_shown = m_shown > 0 ? write(m_writeEnd.Get(), piece.data(), m_shown) : m_shown;
    }
    if (m_shown == 0 || (m_shown < 0 && errno != EAGAIN))
    {
        m_writeEnd = Descriptor();
    }
}

void
InputTap::Finish()
{
    int unread = 0;
    ioctl(m_readEnd.Get(), FIONREAD, &unread);
    Take(std::exchange(m_shown, 0) - unread);
    m_writeEnd = Descriptor();
}

void
InputTap::Take(ssize_t bytes)
{
    // Another reader of the same input may have been quicker.
    if (pollfd input{STDIN_FILENO, POLLIN, 0}; bytes > 0 && poll(&input, 1, 0) > 0)
    {
        std::array<char, PIPE_BUF> piece{};
        const ssize_t taken = read(STDIN_FILENO, piece.data(), bytes);
        m_whole = m_whole && taken == bytes && write(m_copy.Get(), piece.data(), bytes) == bytes;
    }
}

} // namespace ns3::fastcalendar
