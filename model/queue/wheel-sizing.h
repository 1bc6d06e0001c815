// SPDX-License-Identifier: GPL-2.0-only

#ifndef FAST_CALENDAR_WHEEL_SIZING_H
#define FAST_CALENDAR_WHEEL_SIZING_H

#include "calendar/ring.h"
#include "effort.h"

namespace ns3
{
namespace fastcalendar
{

/**
 * Chooses the number and the width of the wheel's slots. Wide slots waste time on searches, and
 * narrow ones on events beyond the wheel's reach. Whenever the waste has cost as much as a change
 * would, this halves or doubles the width. If neither helps, it doubles the number.
 */
class WheelSizing
{
  public:
    Geometry Wanted() const
    {
        return m_wanted;
    }

    /// Call when the wheel is chosen, with the mean time between events.
    void Start(const Effort& now, uint64_t spacing);

    /// Call now and then. Returns false if searches are very costly, and no slots can be narrower.
    bool Review(const Effort& now);

  private:
    Geometry m_wanted{0, 0};  ///< No slots until the first start.
    int m_lastStep = 0;       ///< 1 if the slots were last widened, and -1 if narrowed.
    double m_wasteBefore = 0; ///< For each event, before that step.
    double m_patience = 1;    ///< Delays a change, and grows with each step back.
    Effort m_start{};
};

} // namespace fastcalendar
} // namespace ns3

#endif
