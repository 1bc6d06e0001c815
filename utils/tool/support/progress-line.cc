// SPDX-License-Identifier: GPL-2.0-only

#include "progress-line.h"

#include "../../probe/resident.h"
#include "text.h"

#include <cmath>
#include <filesystem>
#include <fmt/format.h>
#include <poll.h>
#include <sys/ioctl.h>
#include <termios.h>
#include <utility>

namespace ns3::fastcalendar
{
namespace
{

/// Shorter runs show nothing on a terminal.
constexpr double QUIET_SECONDS = 1;
/// Rates cover this part of the run so far: enough to span bursts, and still follow a slowdown.
constexpr double WINDOW_SHARE = 0.25;
constexpr double SHORTEST_WINDOW_SECONDS = 3;
/// Readings kept in the window, which bounds the memory of a long run.
constexpr double READINGS = 100;
/// Counts alone cannot tell a loop from a large start at time zero, so they wait this long.
constexpr double STUCK_SECONDS = 3;
/// With fewer rows, none can be spared.
constexpr unsigned FEWEST_ROWS = 4;

/// One write, so that the program's output cannot land inside it. A full pipe loses the line.
void
Write(const std::string& text)
{
    pollfd stream{STDERR_FILENO, POLLOUT, 0};
    if (poll(&stream, 1, 0) == 1 && stream.revents == POLLOUT)
    {
        [[maybe_unused]] const ssize_t written = write(STDERR_FILENO, text.data(), text.size());
    }
}

/// True if standard error is a file in which the program has begun a line.
bool
IsInMidLine()
{
    constexpr const char* LOG = "/proc/self/fd/2";
    std::error_code error;
    char last = '\n';
    if (std::filesystem::is_regular_file(LOG, error))
    {
        std::ifstream(LOG).seekg(-1, std::ios::end).get(last);
    }
    return last != '\n';
}

bool
IsCapableTerminal()
{
    const char* const kind = std::getenv("TERM");
    return isatty(STDERR_FILENO) != 0 && kind != nullptr && std::string_view(kind) != "dumb";
}

} // namespace

std::string
Brief(double number)
{
    for (const char* suffix : {"", "k", "M"})
    {
        if (number < 999.5)
        {
            return fmt::format("{:.3g}{}", number, suffix);
        }
        number /= 1000;
    }
    return fmt::format("{:.3g}G", number);
}

std::string
Bytes(uint64_t bytes)
{
    const std::string brief = Brief(static_cast<double>(bytes)) + "B";
    const size_t unit = brief.find_first_of("kMGB");
    return brief.substr(0, unit) + " " + brief.substr(unit);
}

std::string
WallTime(double seconds)
{
    if (seconds < 100)
    {
        return fmt::format("{:.0f} s", seconds);
    }
    if (seconds < 100 * 60)
    {
        return fmt::format("{:.0f} min", seconds / 60);
    }
    return seconds < 48 * 3600 ? fmt::format("{:.1f} h", seconds / 3600)
                               : fmt::format("{:.0f} days", seconds / (24 * 3600));
}

std::string
ProgressWords::Next(const Vitals& vitals, double wallSeconds, uint64_t residentBytes)
{
    const Reading reading{wallSeconds, vitals.events, vitals.now};
    if (vitals.events == 0)
    {
        return residentBytes > 0 ? "setting up, " + Bytes(residentBytes) : "starting";
    }
    // Another process, or another simulation, starts afresh.
    if (m_recent.empty() || vitals.pid != m_pid || vitals.now < m_recent.front().now ||
        vitals.events < m_lastEvent.events)
    {
        m_pid = vitals.pid;
        m_recent = {m_lastEvent = m_lastStep = reading};
    }
    m_lastEvent = vitals.events != m_lastEvent.events ? reading : m_lastEvent;
    m_lastStep = vitals.now != m_lastStep.now ? reading : m_lastStep;
    const double window = std::max(WINDOW_SHARE * wallSeconds, SHORTEST_WINDOW_SECONDS);
    if (wallSeconds - m_recent.back().wall >= window / READINGS)
    {
        m_recent.push_back(reading);
    }
    while (m_recent.size() > 2 && wallSeconds - m_recent[1].wall > window)
    {
        m_recent.pop_front();
    }

    const std::string size = fmt::format(
        "{} pending, {}", Brief(static_cast<double>(vitals.pending)), Bytes(residentBytes));
    if (const std::string trouble = vitals.trouble.value_or(Trouble(vitals, wallSeconds));
        !trouble.empty())
    {
        return trouble + "; " + size;
    }
    const Reading& past = m_recent.front();
    const double wall = wallSeconds - past.wall;
    std::string words = Duration(vitals.now);
    words += vitals.stopAt > 0 ? " of " + Duration(vitals.stopAt) : "";
    words += wall > 0 ? fmt::format(", {} events/s",
                                    Brief(static_cast<double>(vitals.events - past.events) / wall))
                      : "";
    words += ", " + size;
    if (vitals.stopAt == 0)
    {
        return words + ", no Stop pending";
    }
    const double left = std::max(vitals.stopAt - vitals.now, 0.0) * wall / (vitals.now - past.now);
    return vitals.now > past.now ? words + ", " + WallTime(std::ceil(left)) + " left" : words;
}

std::string
ProgressWords::Trouble(const Vitals& vitals, double wall) const
{
    if (wall - m_lastEvent.wall >= STUCK_SECONDS)
    {
        return fmt::format("No new event for {}, at {}", WallTime(wall - m_lastEvent.wall),
                           Duration(vitals.now));
    }
    if (m_lastEvent.wall - m_lastStep.wall >= STUCK_SECONDS)
    {
        return fmt::format("The clock has stood at {} for {} events", Duration(vitals.now),
                           Brief(static_cast<double>(vitals.events - m_lastStep.events)));
    }
    return "";
}

ProgressLine::ProgressLine(std::optional<double> everySeconds)
    : m_everySeconds(everySeconds),
      m_onTerminal(IsCapableTerminal()),
      m_nextLine(m_onTerminal ? QUIET_SECONDS : everySeconds.value_or(0))
{
}

ProgressLine::~ProgressLine()
{
    Clear();
}

void
ProgressLine::Show(const Vitals& vitals)
{
    const double wall = m_wall.Seconds();
    const std::string words = Printable(m_words.Next(vitals, wall, ResidentBytes(vitals.pid)));
    if (wall < m_nextLine)
    {
        return;
    }
    if (m_onTerminal)
    {
        Draw(words);
    }
    else if (m_everySeconds && !IsInMidLine())
    {
        m_nextLine = (std::floor(wall / *m_everySeconds) + 1) * *m_everySeconds;
        Write(fmt::format("fast-calendar: [{}] {}\n", WallTime(wall), words));
    }
}

/// The program's output scrolls in the rows above ours, and its cursor stays where it was.
void
ProgressLine::Draw(const std::string& words)
{
    winsize size{};
    termios modes{};
    // The screen is not ours in the background, or while a pager or a debugger reads keys.
    if (tcgetpgrp(STDERR_FILENO) != getpgrp() || tcgetattr(STDERR_FILENO, &modes) != 0 ||
        (modes.c_lflag & ICANON) == 0 || ioctl(STDERR_FILENO, TIOCGWINSZ, &size) != 0 ||
        std::min(size.ws_row, size.ws_col) <= FEWEST_ROWS)
    {
        Clear();
        return;
    }
    // Down and up again, which frees the bottom row if the cursor is in it. Then: save the cursor,
    // set the rows that scroll, write the bottom row in reverse video, and restore the cursor.
    Write(fmt::format("\033D\033[A\0337\033[1;{}r\033[{};1H\033[0;7m{}\033[0m\033[K\0338",
                      size.ws_row - 1, size.ws_row, Shortened(words, size.ws_col - 1U)));
    m_drawn = true;
}

void
ProgressLine::Clear()
{
    if (std::exchange(m_drawn, false))
    {
        // Save the cursor, let all rows scroll, erase the bottom one, and restore the cursor.
        Write("\0337\033[r\033[9999;1H\033[K\0338");
    }
}

} // namespace ns3::fastcalendar
