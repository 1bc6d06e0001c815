// SPDX-License-Identifier: GPL-2.0-only

#ifndef FAST_CALENDAR_STOPWATCH_H
#define FAST_CALENDAR_STOPWATCH_H

#include <chrono>

namespace ns3::fastcalendar
{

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
