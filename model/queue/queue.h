// SPDX-License-Identifier: GPL-2.0-only

#ifndef FAST_CALENDAR_QUEUE_H
#define FAST_CALENDAR_QUEUE_H

#include "calendar/calendar.h"
#include "delay-lists.h"
#include "mode-policy.h"
#include "sorted-front.h"
#include "timer-table.h"
#include "wheel-front.h"

namespace ns3
{
namespace fastcalendar
{

/**
 * A set of entries ordered by (ts, uid). Two bounds divide the time axis between three places:
 *
 *                       limit                            gate
 *     ------ front -------|----------- calendar ----------|--- calendar or timer table ---> time
 *      a b c d e f g h    | k i j | n l m |       | p o   |   z w y x
 *      in order             unsorted, in buckets              in no order at all
 *
 * The invariant: no event in the front is after the limit, none in the calendar is before it, and
 * all in the timer table are after the gate. So the front's first event is the next.
 *
 * - When the front is empty, a refill raises the limit and moves the events below it there.
 * - When the front is crowded, a spill moves them all back, and the limit drops to zero.
 * - The gate is at the end of time, unless events are often removed.
 *
 * The mode says whether the front is a sorted array or a wheel. In a third mode, delay lists stand
 * beside all this and take events of any time, and the next event is theirs if it is the earlier.
 *
 * TryInsert and TryPop are the quick halves of Insert and Pop. They are compiled once for each
 * mode, and allocate nothing. After std::bad_alloc, events may be missing: do not use the queue
 * again.
 */
class Queue
{
  public:
    bool Empty() const
    {
        return Size() == 0;
    }

    size_t Size() const
    {
        return m_inserted - m_left;
    }

    Mode GetMode() const
    {
        return m_mode;
    }

    /// MODE must be the queue's. If this returns false, call Insert.
    template <Mode MODE>
    bool TryInsert(const Entry& entry)
    {
        if (MODE == Mode::LISTS ? !m_lists->TryInsert(entry) : !TryPlace<MODE>(entry))
        {
            return false;
        }
        ++m_inserted;
        return true;
    }

    /// MODE must be the queue's. If this returns null, call Pop.
    template <Mode MODE>
    const Entry* TryPop()
    {
        if (!FAST_CALENDAR_LIKELY(Size() > m_releaseBelow))
        {
            return nullptr;
        }
        const Entry* next = nullptr;
        if (MODE == Mode::LISTS)
        {
            next = m_lists->TryPop(m_context);
            if (next == nullptr && !m_array.Empty() && m_lists->YieldsTo(*m_array.Begin()))
            {
                next = &m_array.Pop();
            }
        }
        else if (FAST_CALENDAR_LIKELY(MODE == Mode::WHEEL ? m_wheel.FindFirst()
                                                          : !m_array.Empty() && !m_lists))
        {
            next = MODE == Mode::WHEEL ? &m_wheel.Pop() : &m_array.Pop();
        }
        m_left += next != nullptr ? 1 : 0;
        return next;
    }

    void Insert(const Entry& entry);
    /// The queue must not be empty.
    const Entry& Peek();
    /// The queue must not be empty.
    Entry Pop();

    /// Returns false, and loses nothing, if no entry has this key.
    bool Remove(const Key& key)
    {
        if (!m_timers.TryRemove(key) && !RemoveOrdered(key))
        {
            return false;
        }
        ++m_left;
        ++m_removed;
        ReleaseIfWasteful();
        return true;
    }

    void ForEach(const Visitor& visit) const;
    FastCalendarStatistics GetStatistics() const;
    /// Checks everything by brute force, and throws std::logic_error naming what is broken.
    void CheckInvariants() const;

  private:
    enum class Home
    {
        FRONT,
        CALENDAR,
        TIMER_TABLE
    };

    /// The one rule for where an event goes, if no delay list takes it.
    template <typename K>
    Home HomeOf(const K& key) const
    {
        if (!Before(m_limit, key))
        {
            return Home::FRONT;
        }
        return FAST_CALENDAR_LIKELY(key.ts <= m_timers.Gate()) ? Home::CALENDAR : Home::TIMER_TABLE;
    }

    template <Mode MODE>
    bool TryPlace(const Entry& entry)
    {
        switch (HomeOf(entry))
        {
        case Home::FRONT:
            return MODE == Mode::WHEEL ? m_wheel.TryInsert(entry) : m_array.TryInsert(entry);
        case Home::CALENDAR:
            return m_calendar.TryInsert(entry);
        default:
            return m_timers.TryInsert(entry);
        }
    }

    bool InWheel() const
    {
        return m_mode == Mode::WHEEL;
    }

    bool IsSwitching() const
    {
        return m_mode != m_policy.Wanted() || (m_lists && m_mode != Mode::LISTS);
    }

    /// The first event outside the delay lists. There must be one.
    const Entry& FirstUnlisted()
    {
        while (InWheel() ? !m_wheel.FindFirst() : m_array.Empty())
        {
            Refill();
            NoteMemory();
        }
        return InWheel() ? m_wheel.First() : *m_array.Begin();
    }

    size_t Listed() const
    {
        return m_lists ? m_lists->Size() : 0;
    }

    uint64_t Popped() const
    {
        return m_left - m_removed;
    }

    /// The policies' measure of time: each event is inserted once, and leaves once.
    uint64_t Events() const
    {
        return (m_inserted + m_left) / 2;
    }

    void ReleaseIfWasteful()
    {
        if (Size() < m_releaseBelow)
        {
            Release();
        }
    }

    void Place(const Entry& entry);
    void PlaceInFront(const Entry& entry);
    bool RemoveOrdered(const Key& key);
    const Entry* FirstIfListed();
    void Refill();
    void SpillIfCrowded(uint64_t ts);
    void Spill();
    void FollowPolicy();
    void SwitchMode();
    void GiveUp(Mode mode);
    void NoteMemory();
    void Release();
    Effort GetEffort() const;
    /// The calendar's rings take long to add up.
    size_t BytesButRings() const;

    uint64_t m_inserted = 0;
    uint64_t m_left = 0; ///< Popped or removed.
    uint64_t m_removed = 0;
    size_t m_releaseBelow = 0; ///< With fewer events, most of the memory is idle.
    Key m_limit = LastKeyAt(LAST_TICK);
    Mode m_mode = Mode::ARRAY;
    std::unique_ptr<DelayLists> m_lists; ///< In their mode, and after it until they are empty.
    SortedFront m_array;                 ///< Empty in the wheel's mode.
    WheelFront m_wheel;                  ///< Empty in the others.
    Calendar m_calendar;
    TimerTable m_timers;
    QueueContext m_context;
    ModePolicy m_policy;
    uint64_t m_poppedAtSpill = 0;
    Batch m_batch; ///< A member only so that its vector is reused.
};

} // namespace fastcalendar
} // namespace ns3

#endif
