// SPDX-License-Identifier: GPL-2.0-only

#include "wheel-sizing.h"

namespace ns3
{
namespace fastcalendar
{
namespace
{

/// Fewer slots make the wheel turn too often, and more would not fit a small empty queue.
constexpr unsigned FEWEST_SLOT_BITS = 9;
/// More slots crowd the cache; with fewer, mixed delays do not fit.
constexpr unsigned MOST_SLOT_BITS = 15;
/// The first guess, as powers of two: slots for each pending event, and slots between two events. A
/// poor guess may lose the wheel its trial.
constexpr unsigned SLOTS_PER_EVENT_BITS = 5;
constexpr unsigned SLOTS_PER_SPACING_BITS = 4;

// The rest are in the units of Bill.

/// Less waste than this for each event is left alone, or a tiny queue would take many slots.
constexpr double SMALL_WASTE = 0.3;
/// Searching may cost between these parts of what fetching does. Much fetching is for far timers,
/// which no width would save. In a smaller range the width swings.
constexpr double LEAST_SEARCHING = 1.0 / 6;
constexpr double MOST_SEARCHING = 1.0 / 2;
/// What a change costs, and what it adds for each event that it moves.
constexpr double CHANGE_COST = 2048;
constexpr double CHANGE_COST_PER_EVENT = 8;
/// With less, every lull in a bursty load changes the width; with more, a new load waits long.
constexpr double MOST_PATIENCE = 256;
/// A step that multiplied the waste by this is taken back at once.
constexpr double BLUNDER = 4;
/// A queue that often empties can keep a small wheel, but not a large one. It gives up slots if
/// releases cost this many times the other waste.
constexpr double RELEASES_DOMINATE = 8;
/// The array sorts any crowd for less than this.
constexpr double HOPELESS_SEARCHING = 30;

/// 1 to widen the slots, -1 to narrow them, or 0.
int
StepFor(const Bill& bill)
{
    if (bill.searching + bill.fetching <= SMALL_WASTE)
    {
        return 0;
    }
    if (bill.searching > MOST_SEARCHING * bill.fetching)
    {
        return -1;
    }
    return bill.searching < LEAST_SEARCHING * bill.fetching ? 1 : 0;
}

} // namespace

void
WheelSizing::Start(const Effort& now, uint64_t spacing)
{
    if (m_wanted.bucketBits == 0)
    {
        m_wanted.bucketBits = Clamp(BitWidth(now.population) + SLOTS_PER_EVENT_BITS,
                                    FEWEST_SLOT_BITS, MOST_SLOT_BITS);
        m_wanted.widthBits = std::min(SaturatingSubtract(BitWidth(spacing), SLOTS_PER_SPACING_BITS),
                                      64 - m_wanted.bucketBits);
    }
    m_start = now;
}

bool
WheelSizing::Review(const Effort& now)
{
    const Bill bill = BillFor(m_start, now);
    const double waste = bill.searching + bill.fetching;
    const int step = StepFor(bill);
    const bool stepsBack = step * m_lastStep < 0;
    const double patience = stepsBack && waste > BLUNDER * m_wasteBefore ? 1 : m_patience;
    if ((waste + bill.releasing) * bill.events <
        patience * CHANGE_COST + CHANGE_COST_PER_EVENT * static_cast<double>(now.wheelCapacity))
    {
        return true;
    }
    m_start = now;
    if (bill.releasing > RELEASES_DOMINATE * waste)
    {
        m_wanted.bucketBits = std::max(m_wanted.bucketBits - 1, FEWEST_SLOT_BITS);
        return true;
    }
    if (waste > SMALL_WASTE && (step == 0 || stepsBack) && m_wanted.bucketBits < MOST_SLOT_BITS &&
        m_wanted.YearBits() < 64)
    {
        ++m_wanted.bucketBits;
    }
    if (step == 0 || (step < 0 ? m_wanted.widthBits == 0 : m_wanted.YearBits() == 64))
    {
        return bill.searching < HOPELESS_SEARCHING;
    }
    m_wanted.widthBits = step < 0 ? m_wanted.widthBits - 1 : m_wanted.widthBits + 1;
    m_patience = Clamp(stepsBack ? 2 * m_patience : m_patience / 2, 1.0, MOST_PATIENCE);
    m_lastStep = step;
    m_wasteBefore = waste;
    return true;
}

} // namespace fastcalendar
} // namespace ns3
