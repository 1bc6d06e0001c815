// SPDX-License-Identifier: GPL-2.0-only

#ifndef FAST_CALENDAR_FRONT_H
#define FAST_CALENDAR_FRONT_H

#include "calendar/context.h"
#include "storage/bits.h"
#include "storage/chunk-list.h"

#include <vector>

namespace ns3
{
namespace fastcalendar
{

/// The current bucket: the earliest events, in a sorted array with room at both ends.
class Front
{
  public:
    /// Up to this many events, stepping through them is faster than a search or a calendar.
    static constexpr size_t SHORT = 32;

    Front();
    Front(Front&&) = default;
    Front& operator=(Front&&) = default;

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
    bool TryInsert(const Entry& entry, uint64_t& moves)
    {
        if (Empty() || !Before(entry, m_tail[-1]))
        {
            if (m_tail == m_roomEnd)
            {
                return false;
            }
            Store(*m_tail++, entry);
            return true;
        }
        if (m_head == m_store.data() || IsDeep(entry))
        {
            return false;
        }
        Entry* place = m_head;
        for (; Before(*place, entry); ++place)
        {
            place[-1] = *place;
        }
        Store(place[-1], entry);
        moves += static_cast<size_t>(place - m_head--);
        return true;
    }

    const Entry& Pop()
    {
        // The caller is about to run this event, which gives a later one time to reach the cache.
        __builtin_prefetch(m_head[PREFETCH_DISTANCE].payload);
        return *m_head++;
    }

    /// Inserts anywhere, until such inserts have cost as much as sorting the events again would.
    bool InsertIfWorthwhile(const Entry& entry, uint64_t& moves);
    bool Remove(const Key& key, uint64_t& moves);
    /// Sorts a list into an empty front.
    void Load(ChunkList list, Workshop& shop);
    /// The first event that is not before `key`.
    const Entry* LowerBound(const Key& key) const;

    void DropFrom(const Entry* first)
    {
        m_tail -= m_tail - first;
    }

    size_t Bytes() const
    {
        return (m_store.size() + m_spare.size()) * sizeof(Entry);
    }

  private:
    /// Far enough to hide a miss to main memory behind a few short events.
    static constexpr size_t PREFETCH_DISTANCE = 4;

    bool IsDeep(const Entry& entry) const
    {
        return Size() > SHORT && Before(m_head[SHORT], entry);
    }

    void Recentre();
    void PlaceAt(Entry* head, size_t count);

    Entry* m_head = nullptr;
    Entry* m_tail = nullptr;
    Entry* m_roomEnd = nullptr;
    size_t m_debt = 0; ///< What slow inserts have cost since the last sort, in events moved.
    std::vector<Entry> m_store;
    std::vector<Entry> m_spare; ///< The sort's second array.
};

} // namespace fastcalendar
} // namespace ns3

#endif
