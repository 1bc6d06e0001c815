// SPDX-License-Identifier: GPL-2.0-only

#ifndef FAST_CALENDAR_STOPWATCH_H
#define FAST_CALENDAR_STOPWATCH_H

#include <chrono>
#include <cstdint>

namespace ns3::fastcalendar
{

/// On the clock that dates a process's evidence.
inline int64_t
SteadyNanoseconds()
{
    return std::chrono::nanoseconds(std::chrono::steady_clock::now().time_since_epoch()).count();
}

/// Wall time since it was made.
class Stopwatch
{
  public:
    double Seconds() const
    {
        return std::chrono::duration<double>(Clock::now() - m_start).count();
    }

  private:
    using Clock = std::chrono::steady_clock;

    Clock::time_point m_start = Clock::now();
};

} // namespace ns3::fastcalendar

#endif
