// SPDX-License-Identifier: GPL-2.0-only

#ifndef FAST_CALENDAR_QUEUE_H
#define FAST_CALENDAR_QUEUE_H

#include "calendar/calendar.h"
#include "delay-lists.h"
#include "mode-policy.h"
#include "sorted-front.h"
#include "timer-table.h"
#include "wheel-front.h"
#include "wheel-sizing.h"

namespace ns3
{
namespace fastcalendar
{

/**
 * A set of events ordered by (ts, uid). Two bounds divide the time axis between three places:
 *
 *                       limit                            gate
 *     ------ front -------|----------- calendar ----------|--- calendar or timer table ---> time
 *      a b c d e f g h    | k i j | n l m |       | p o   |   z w y x
 *      in order             unsorted, in buckets              in no order at all
 *
 * The invariant: no event in the front is after the limit, none in the calendar is before it, and
 * all in the timer table are after the gate. So the front's first event is the next.
 *
 * - When the front runs low, a refill raises the limit and moves the events below it there.
 * - When the front is crowded, a spill moves them all back, and the limit drops to zero.
 * - The gate is at the end of time, unless events are often removed.
 *
 * The mode says whether the front is a sorted array or a wheel. In a third mode, delay lists stand
 * beside the array and take events of any time, and the next event is theirs if it is the earlier.
 *
 * Each call starts with a quick part, which allocates nothing. If memory runs out in the slow part,
 * the program stops, since events may be on their way from one place to another.
 */
class Queue
{
  public:
    Queue() = default;
    Queue(const Queue&) = delete;
    Queue& operator=(const Queue&) = delete;

    bool Empty() const
    {
        return Size() == 0;
    }

    size_t Size() const
    {
        return static_cast<size_t>(m_slack) + m_releaseBelow;
    }

    Mode GetMode() const
    {
        return m_mode;
    }

    void Insert(const Scheduler::Event& ev)
    {
        ++m_slack;
        if (FAST_CALENDAR_LIKELY(m_wheel.IsOpenAt(ev.key.m_ts) && m_wheel.HasRoom()))
        {
            return m_wheel.InsertQuickly(ToEntry(ev));
        }
        if (!FAST_CALENDAR_LIKELY(m_mode != Mode::LISTS))
        {
            return InsertInLists(ev);
        }
        FAST_CALENDAR_LIKELY(!BelongsInFront(ToEntry(ev))) ? InsertBeyondLimit(ev)
                                                           : InsertInArray(ev);
    }

    /// Stops the program if the queue is empty. The result is valid until the next call.
    const Entry& Peek()
    {
        if (m_mode == Mode::ARRAY && !m_array.Empty())
        {
            return *m_array.Begin();
        }
        return m_wheel.Empty() ? PeekSlowly() : m_wheel.First();
    }

    /// Stops the program if the queue is empty.
    Scheduler::Event Pop()
    {
        if (FAST_CALENDAR_LIKELY(m_slack > 0))
        {
            if (FAST_CALENDAR_LIKELY(m_mode == Mode::ARRAY && !m_array.Empty()))
            {
                CountPop();
                return ToEvent(m_array.Pop());
            }
            if (FAST_CALENDAR_LIKELY(InWheel() && m_wheel.CanPopQuickly()))
            {
                CountPop();
                return ToEvent(m_wheel.Pop());
            }
        }
        return ToEvent(m_lists ? PopFromLists() : PopSlowly());
    }

    /// Returns false, and loses nothing, if no event has this key.
    bool Remove(const Key& key)
    {
        if (!FAST_CALENDAR_LIKELY(m_slack > 0 && TryRemove(key)))
        {
            return RemoveSlowly(key);
        }
        CountRemoval();
        return true;
    }

    // queue-inspection.cc
    void ForEach(const Visitor& visit) const;
    FastCalendarStatistics GetStatistics() const;
    /// Checks everything by brute force, and throws std::logic_error naming what is broken.
    void CheckInvariants() const;

  private:
    template <typename K>
    bool BelongsInFront(const K& key) const
    {
        return !Before(m_limit, key);
    }

    bool InWheel() const
    {
        return m_mode == Mode::WHEEL;
    }

    bool TryRemove(const Key& key)
    {
        if (m_wheel.IsOpenAt(key.ts))
        {
            return m_wheel.Remove(key);
        }
        return BelongsInFront(key) ? m_array.TryRemove(key, m_context.work)
                                   : m_timers.TryRemove(key);
    }

    size_t Listed() const
    {
        return m_lists ? m_lists->Size() : 0;
    }

    /// The events of the calendar and the front.
    size_t Population() const
    {
        return Size() - Listed() - m_timers.Size();
    }

    void CountPop()
    {
        --m_slack;
        ++m_pops;
    }

    void CountRemoval()
    {
        --m_slack;
        ++m_context.work.removals;
    }

    uint64_t Events() const
    {
        return m_pops + m_context.work.removals + Size() / 2;
    }

    Effort GetEffort() const
    {
        return {Events(), Size(), m_wheel.Capacity(), m_context.work};
    }

    // queue.cc: the rest of each call.
    void InsertInArray(const Scheduler::Event& ev);
    void InsertInLists(const Scheduler::Event& ev);
    void InsertBeyondLimit(const Scheduler::Event& ev);
    void InsertSlowly(const Scheduler::Event& ev);
    void Place(const Entry& entry);
    const Entry& PeekSlowly();
    const Entry* FirstIfListed();
    const Entry& FirstUnlisted();
    const Entry& PopFromLists();
    const Entry& PopSlowly();
    bool RemoveSlowly(Key key);
    bool RemoveBySearch(const Key& key);

    // queue-limit.cc: moving the limit, and events across it.
    void Refill();
    void TakeBatch(uint64_t lastTick);
    void StartWheel(uint64_t now);
    void ExtendWheel();
    void LoadWheel();
    void SpillIfCrowded();
    void ReviewWheel();
    void Spill();

    // queue-upkeep.cc: changing the mode, and giving memory back.
    void FollowPolicy();
    void SwitchMode();
    void GiveUp(Mode mode);
    void Settle();
    void SetReleaseBelow(size_t size);
    void ReleaseIfWasteful();
    /// The calendar's rings take long to add up.
    size_t BytesButRings() const;

    WheelFront m_wheel{&m_context}; ///< Empty and closed, but in its mode.
    ptrdiff_t m_slack = 0;          ///< The size less m_releaseBelow, so one test serves both.
    size_t m_releaseBelow = 0;      ///< With fewer events, most of the memory is idle.
    uint64_t m_pops = 0;
    Key m_limit = LastKeyAt(LAST_TICK);
    Mode m_mode = Mode::ARRAY;
    std::unique_ptr<DelayLists> m_lists; ///< Only in their mode.
    SortedFront m_array;                 ///< In the wheel's mode, it only sorts each batch.
    Calendar m_calendar;
    TimerTable m_timers;
    QueueContext m_context;
    ModePolicy m_policy;
    WheelSizing m_wheelSizing;
    uint64_t m_reviewAt = 0; ///< In events, for the wheel.
    uint64_t m_popsAtSpill = 0;
    Entry m_popped{}; ///< The result of the last slow pop.
    Batch m_batch;    ///< A member only so that its vector is reused.
};

} // namespace fastcalendar
} // namespace ns3

#endif
