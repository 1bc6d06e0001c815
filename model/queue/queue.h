// SPDX-License-Identifier: GPL-2.0-only

#ifndef FAST_CALENDAR_QUEUE_H
#define FAST_CALENDAR_QUEUE_H

#include "burst-detector.h"
#include "calendar/calendar.h"
#include "calendar/sizing.h"
#include "front.h"
#include "in-order-list.h"
#include "timer-table.h"

namespace ns3
{
namespace fastcalendar
{

/**
 * A set of entries ordered by (ts, uid). Each entry is in one of four places: the front if it is
 * before the limit, the calendar if it is after, the lane, or the nursery. Up to the nursery's
 * gate, the next event is the earlier of the front's first and the lane's first.
 */
class Queue
{
  public:
    bool Empty() const
    {
        return m_size == 0;
    }

    size_t Size() const
    {
        return m_size;
    }

    /// The fast half of Insert. InsertSlowly works whether or not this was tried.
    bool TryInsert(const Entry& entry)
    {
        if (!TryStore(entry))
        {
            return false;
        }
        ++m_size;
        return true;
    }

    void InsertSlowly(const Entry& entry)
    {
        ++m_size;
        if (entry.ts > m_nursery.Gate())
        {
            if (!m_nursery.TryInsert(entry))
            {
                Place(m_nursery.Displace(entry));
            }
        }
        else if (Before(entry, m_limit) || !m_lane.TryAppend(entry, m_shop.pool))
        {
            Place(entry);
            if (m_lane.IsBlocked())
            {
                FlushLane();
            }
        }
        else
        {
            m_fence = std::min(m_fence, entry.ts);
        }
    }

    void Insert(const Entry& entry)
    {
        if (!TryInsert(entry))
        {
            InsertSlowly(entry);
        }
    }

    /// The queue must not be empty.
    const Entry& Peek()
    {
        return IsFrontNext() || !IsLaneNext() ? *m_front.Begin() : m_lane.List().First();
    }

    /// The fast half of Pop. If it returns null, call Pop.
    const Entry* TryPop()
    {
        return IsFrontNext() && m_size > m_shop.pool.WastefulBelow() ? &PopFront() : nullptr;
    }

    /// The queue must not be empty.
    Entry Pop()
    {
        Entry next{};
        if (IsLaneNext())
        {
            Store(next, m_lane.List().First());
            m_lane.DropFirst(m_shop.pool);
            --m_size;
            ++m_shop.tally.handled;
        }
        else
        {
            Store(next, PopFront());
        }
        MoveFence();
        ReleaseIfWasteful();
        return next;
    }

    /// Returns false, and loses nothing, if no entry has this key.
    bool Remove(const Key& key)
    {
        if (!m_nursery.TryRemove(key) && !RemoveSlowly(key))
        {
            return false;
        }
        --m_size;
        ReleaseIfWasteful();
        return true;
    }

    void ForEach(const std::function<void(const Entry&)>& visit) const;
    FastCalendarStatistics GetStatistics() const;
    /// Checks everything by brute force, and throws std::logic_error naming what is broken.
    void CheckInvariants() const;

  private:
    bool TryStore(const Entry& entry)
    {
        if (!FAST_CALENDAR_LIKELY(entry.ts <= m_nursery.Gate()))
        {
            return m_nursery.TryInsert(entry);
        }
        const bool late = entry.ts > m_limit.ts || !Before(entry, m_limit);
        return late ? m_calendar.TryInsert(entry)
                    : m_front.TryInsert(entry, m_shop.tally.eventsMoved);
    }

    /// A quick test that the front's first event is next. It can miss a tie with the lane.
    bool IsFrontNext() const
    {
        return !m_front.Empty() && m_front.Begin()->ts < m_fence;
    }

    void MoveFence()
    {
        m_fence = std::min(m_lane.FirstTick(), m_nursery.Gate());
    }

    /// If this returns false, the front's first event is next.
    bool IsLaneNext()
    {
        if (m_nursery.IsOpen())
        {
            SweepWhileDue();
        }
        return IsLaneFirst();
    }

    /// The same, among the events outside the nursery. There must be one.
    bool IsLaneFirst()
    {
        const ChunkList& lane = m_lane.List();
        if (m_front.Empty())
        {
            if (!lane.Empty() && (CalendarSize() == 0 || Before(lane.First(), m_limit)))
            {
                return true;
            }
            Refill();
        }
        return !lane.Empty() && Before(lane.First(), *m_front.Begin());
    }

    void ReleaseIfWasteful()
    {
        if (m_size < m_shop.pool.WastefulBelow())
        {
            Release();
        }
    }

    size_t Bytes() const;

    const Entry& PopFront()
    {
        --m_size;
        ++m_departures;
        return m_front.Pop();
    }

    size_t CalendarSize() const
    {
        return m_size - m_front.Size() - m_lane.List().Size() - m_nursery.Size();
    }

    bool RemoveSlowly(const Key& key);
    void SweepWhileDue();
    void Refill();
    void Place(const Entry& entry);
    size_t Spill(const Entry& entry);
    void FlushLane();
    void Release();

    size_t m_size = 0;
    Key m_limit = LastKeyAt(LAST_TICK);
    uint64_t m_fence = LAST_TICK; ///< No event in the lane or the nursery is before this tick.
    Front m_front;
    Lane m_lane;
    uint64_t m_departures = 0; ///< Pops from the front.
    Calendar m_calendar;
    Nursery m_nursery;
    Workshop m_shop;
    SizingPolicy m_sizing;
    int64_t m_fromBuckets = 0;
    BurstDetector m_bursts;
};

} // namespace fastcalendar
} // namespace ns3

#endif
