// SPDX-License-Identifier: GPL-2.0-only

#ifndef FAST_CALENDAR_MODE_POLICY_H
#define FAST_CALENDAR_MODE_POLICY_H

#include "effort.h"

#include <array>

namespace ns3
{
namespace fastcalendar
{

/// The ways to order the events that run next. Each suits other loads, and all give the same order.
enum class Mode : uint8_t
{
    ARRAY, ///< Most events come from the calendar, a bucket at a time.
    WHEEL, ///< Many events are due soon after they are inserted.
    LISTS  ///< A few delays make crowds of ties. The array takes whatever has no list.
};

/**
 * Chooses the mode. Time passes in terms, and the cost of each is worked out from the effort, never
 * read from a clock. The policy then takes the mode that was cheapest when last measured, or gives
 * a trial to another that could be cheaper still. The wait for a mode's next trial keeps growing.
 */
class ModePolicy
{
  public:
    Mode Wanted() const
    {
        return m_wanted;
    }

    /// A change of mode moves the listed events, and may resize the calendar, so a term is longer
    /// in a large queue.
    bool IsTermOver(uint64_t events, size_t listed) const
    {
        return events - m_start.events >= TERM + listed + m_start.population / POPULATION_PER_EVENT;
    }

    void EndTerm(const Effort& now);
    /// The wanted mode cannot go on: it is full, or too much does not fit it.
    void GiveUp(const Effort& now);

    void StartTerm(const Effort& now)
    {
        m_start = now;
    }

  private:
    /// With fewer events, chance and the cost of switching decide. More make failed trials costly.
    static constexpr uint64_t TERM = 4096;
    /// With more, one split of a large bucket decides a term; with less, a slow mode stays too
    /// long.
    static constexpr size_t POPULATION_PER_EVENT = 128;
    static constexpr double UNKNOWN = 1e9;

    struct Record
    {
        double cost;      ///< For each event.
        uint64_t trialAt; ///< In events.
        uint64_t wait;    ///< From one trial to the next.
    };

    Record& RecordOf(Mode mode)
    {
        return m_records[static_cast<size_t>(mode)];
    }

    void Choose(const Effort& now);

    Mode m_wanted = Mode::ARRAY;
    bool m_isFirstTerm = true;
    /// The array always works, so it is what a mode that gives up falls back on.
    std::array<Record, 3> m_records{{{0, 0, TERM}, {UNKNOWN, 0, TERM}, {UNKNOWN, 0, TERM}}};
    Effort m_start{};
};

} // namespace fastcalendar
} // namespace ns3

#endif
