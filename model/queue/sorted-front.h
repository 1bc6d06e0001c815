// SPDX-License-Identifier: GPL-2.0-only

#ifndef FAST_CALENDAR_SORTED_FRONT_H
#define FAST_CALENDAR_SORTED_FRONT_H

#include "calendar/calendar.h"

#include <vector>

namespace ns3
{
namespace fastcalendar
{

/// The earliest events in a sorted array, with room at both ends. Loading and popping cost the
/// least here, but an insert has to move other events.
class SortedFront
{
  public:
    /// Up to this many events, stepping through them is faster than halving; beyond, it is slower.
    static constexpr size_t SHORT = 32;

    SortedFront() = default;
    SortedFront(SortedFront&&) = default;
    SortedFront& operator=(SortedFront&&) = default;

    bool Empty() const
    {
        return m_head == m_tail;
    }

    size_t Size() const
    {
        return static_cast<size_t>(m_tail - m_head);
    }

    const Entry* Begin() const
    {
        return m_head;
    }

    const Entry* End() const
    {
        return m_tail;
    }

    /// Fails if there is no room at the end that needs it, or too many events would move.
    bool TryInsert(const Entry& entry, QueueWork& work)
    {
        Entry* place = m_tail;
        if (Empty() || !Before(entry, place[-1]))
        {
            if (place == m_roomEnd)
            {
                return false;
            }
            m_tail = place + 1;
            Store(*place, entry);
            return true;
        }
        place = m_head;
        if (place == m_store.data() || (Size() > SHORT && Before(place[SHORT], entry)))
        {
            return false;
        }
        --m_head;
        if (Before(*place, entry))
        {
            work.surprises += SURPRISES;
            do
            {
                place[-1] = *place;
                ++work.stepped;
            } while (Before(*++place, entry));
        }
        Store(place[-1], entry);
        return true;
    }

    const Entry& Pop()
    {
        // The caller is about to run this event, which gives a later one time to reach the cache.
        __builtin_prefetch(m_head[PREFETCH_DISTANCE].payload);
        return *m_head++;
    }

    /// Inserts anywhere. Fails only if the array is as large as it may get.
    bool Insert(const Entry& entry, QueueWork& work);
    /// Returns false if no event has this key.
    bool Remove(const Key& key, QueueWork& work);

    /// The same in a short array. It fails in a long one.
    bool TryRemove(const Key& key, QueueWork& work)
    {
        if (Size() > SHORT)
        {
            return false;
        }
        Entry* place = m_head;
        for (; place != m_tail && !SameKey(*place, key); ++place)
        {
        }
        if (place == m_tail)
        {
            return false;
        }
        for (; place != m_head; --place)
        {
            ++work.stepped;
            Store(*place, place[-1]);
        }
        ++m_head;
        return true;
    }

    /// Inserts and removals have cost more than sorting the events again would.
    bool IsCrowded() const
    {
        return Size() > SHORT && m_debt > SPILL_COST + SORT_COST * Size();
    }

    /// The longest list that a refill should take whole.
    size_t LongestBatch() const
    {
        return m_longestBatch;
    }

    void ShortenBatches();

    /// Sorts a batch into an empty front.
    void Load(Batch& batch, QueueContext& context);

    /// Empties the front through `visit`, in order.
    template <typename Visitor>
    void Drain(Visitor visit)
    {
        std::for_each(m_head, m_tail, visit);
        m_tail = m_head;
        m_debt = 0;
    }

    size_t Bytes() const
    {
        return (m_store.size() + m_spare.size()) * sizeof(Entry);
    }

  private:
    /// A longer batch outgrows the cache, and a shorter one needs more splits.
    static constexpr size_t LONGEST_BATCH = 4096;
    /// Any nearer, and a few short events cannot hide a miss to main memory.
    static constexpr size_t PREFETCH_DISTANCE = 4;
    /// A search of the middle must pass both ends, and then stop.
    static constexpr uint64_t SURPRISES = 3;
    /// What a spill costs, and what sorting each event again adds, in events moved by memmove. Set
    /// too low, the front spills needlessly; too high, it shifts long rows of events instead.
    static constexpr size_t SPILL_COST = 2048;
    static constexpr size_t SORT_COST = 16;

    Entry* LowerBound(const Key& key) const;
    bool MakeRoom(QueueWork& work);
    void Charge(size_t moved, QueueWork& work);
    void PlaceAt(Entry* head, size_t count);

    Entry* m_head = nullptr;
    Entry* m_tail = nullptr;
    Entry* m_roomEnd = nullptr;
    size_t m_longestBatch = LONGEST_BATCH;
    size_t m_calmEvents = 0;
    size_t m_debt = 0; ///< What inserts and removals have cost since the sort, in events moved.
    std::vector<Entry> m_store;
    std::vector<Entry> m_spare; ///< The sort's second array.
};

} // namespace fastcalendar
} // namespace ns3

#endif
