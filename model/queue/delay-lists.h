// SPDX-License-Identifier: GPL-2.0-only

#ifndef FAST_CALENDAR_DELAY_LISTS_H
#define FAST_CALENDAR_DELAY_LISTS_H

#include "calendar/context.h"
#include "in-order-list.h"
#include "ranking.h"

#include <array>

namespace ns3
{
namespace fastcalendar
{

/**
 * While the clock only advances, events with the same delay arrive in order. So when a few delays
 * make up nearly all of a load, each gets a list, and nothing has to be sorted.
 *
 * A ranking picks the list with the earliest event. One more player stands for all the events in
 * no list. A player's key may be out of date, but is never later than its events. Pops take a run
 * from the winner, up to the runner-up's key, and runs are long where there are crowds of ties.
 */
class DelayLists
{
  public:
    explicit DelayLists(ChunkPool& pool);

    size_t Size() const
    {
        return m_entered - m_left;
    }

    /// Fails unless the event's delay has a list that is in use, and takes it at once.
    bool TryInsert(const Entry& entry)
    {
        const uint64_t delay = entry.ts - m_now;
        List& list = m_lists[m_indexOf[Hash(delay)]];
        if (list.delay != delay || list.events.Empty() || !list.events.TryAppend(entry))
        {
            return false;
        }
        ++m_entered;
        return true;
    }

    /// May give a short list to the event's delay, and hand that list's events to `evict`. Fails if
    /// the event must go elsewhere.
    bool Insert(const Entry& entry, QueueContext& context, const Visitor& evict);
    bool Remove(const Key& key, QueueContext& context);

    /// The next event, or null if it may be unlisted or it ends a chunk.
    const Entry* TryPop(QueueContext& context)
    {
        InOrderList* list = &m_lists[m_ranking.Winner()].events;
        if (!FAST_CALENDAR_LIKELY(Before(list->First(), m_ranking.RunnerUp())))
        {
            if (First(context) == nullptr)
            {
                return nullptr;
            }
            list = &m_lists[m_ranking.Winner()].events;
        }
        const Entry& first = list->First();
        if (!list->TryDropFirst())
        {
            return nullptr;
        }
        ++m_left;
        m_now = first.ts;
        return &first;
    }

    /// The earliest event of the lists, or null if the unlisted events' key comes first.
    const Entry* First(QueueContext& context);
    /// Drops the event that First returned.
    void DropFirst(ChunkPool& pool);

    /// No event outside the lists is before `key`.
    void BoundUnlisted(const Key& key, QueueContext& context);

    /// Returns true if the first of the unlisted events, which is `entry`, is known to be next. It
    /// must then be popped.
    bool YieldsTo(const Entry& entry)
    {
        m_now = entry.ts;
        return m_ranking.Winner() == UNLISTED && Before(entry, m_ranking.RunnerUp());
    }

    /// Delays are measured from the last pop.
    void NotePop(uint64_t ts)
    {
        m_now = ts;
    }

    /// Too many events have had no list, or were removed.
    bool AreMissesCommon() const;

    /// Hands a few events to `evict`. Returns true when none is left, and the lists' memory is back
    /// in the pool.
    bool MoveSomeOut(QueueContext& context, const Visitor& evict);

    void ForEach(const Visitor& visit) const;
    size_t Bytes() const;
    void CheckInvariants() const;

  private:
    struct List
    {
        uint64_t delay;
        InOrderList events;
    };

    /// This player's list takes no events.
    static constexpr size_t UNLISTED = 0;
    /// With fewer bits, two delays would often share a hash.
    static constexpr unsigned HASH_BITS = 8;

    size_t Hash(uint64_t delay) const
    {
        return delay * m_multiplier >> (64 - HASH_BITS);
    }

    size_t ListFor(uint64_t delay, ChunkPool& pool, const Visitor& evict);
    void Evict(InOrderList& list, size_t most, ChunkPool& pool, const Visitor& evict);
    void Rerank(size_t player, const Key& key, QueueContext& context);
    void NoteMiss(QueueContext& context);

    uint64_t m_now = 0;
    uint64_t m_entered = 0;
    uint64_t m_left = 0;
    uint64_t m_multiplier = 0x9E3779B97F4A7C15;
    std::vector<List> m_lists;
    Ranking m_ranking;
    std::array<uint8_t, size_t{1} << HASH_BITS> m_indexOf{};
    uint64_t m_paidUntil = 0; ///< The number of events entered that pays for the misses so far.
};

} // namespace fastcalendar
} // namespace ns3

#endif
