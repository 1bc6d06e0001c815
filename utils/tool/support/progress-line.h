// SPDX-License-Identifier: GPL-2.0-only

#ifndef FAST_CALENDAR_PROGRESS_LINE_H
#define FAST_CALENDAR_PROGRESS_LINE_H

#include "stopwatch.h"

#include <cstdint>
#include <deque>
#include <optional>
#include <string>
#include <sys/types.h>

namespace ns3::fastcalendar
{

/// A running simulation at one moment.
struct Vitals
{
    pid_t pid = 0;
    uint64_t events = 0;
    uint64_t pending = 0;
    double now = 0;    ///< Simulated seconds.
    double stopAt = 0; ///< Of the first pending Simulator::Stop; 0 if there is none.
    /// Why it is stuck, from a caller that knows more than these counts show.
    std::optional<std::string> trouble{};
};

/// Puts a series of vitals into words.
class ProgressWords
{
  public:
    std::string Next(const Vitals& vitals, double wallSeconds, uint64_t residentBytes);

  private:
    struct Reading
    {
        double wall;
        uint64_t events;
        double now;
    };

    std::string Trouble(const Vitals& vitals, double wall) const;

    pid_t m_pid = 0;
    std::deque<Reading> m_recent;
    Reading m_lastEvent{}; ///< When the count last changed.
    Reading m_lastStep{};  ///< When the simulated time last changed.
};

/// Shows progress on standard error: in the bottom row of a terminal, or as plain lines.
/// It ignores every failure to write.
class ProgressLine
{
  public:
    /// Off a terminal it prints a line `everySeconds`, or without that nothing.
    explicit ProgressLine(std::optional<double> everySeconds);
    ProgressLine(const ProgressLine&) = delete;
    ProgressLine& operator=(const ProgressLine&) = delete;
    ~ProgressLine();

    /// False if it will never show anything.
    bool IsDue() const
    {
        return m_everySeconds || m_onTerminal;
    }

    /// Call a few times a second.
    void Show(const Vitals& vitals);
    /// Gives the terminal its bottom row back.
    void Clear();

  private:
    void Draw(const std::string& words);

    std::optional<double> m_everySeconds;
    bool m_onTerminal;
    bool m_drawn = false;
    double m_nextLine;
    Stopwatch m_wall;
    ProgressWords m_words;
};

/// 1234567 as "1.23M".
std::string Brief(double number);
/// A size in the unit that suits it, to three digits.
std::string Bytes(uint64_t bytes);
/// A wall time as people say it: "12 s", "4 min", "3.5 h".
std::string WallTime(double seconds);

} // namespace ns3::fastcalendar

#endif
