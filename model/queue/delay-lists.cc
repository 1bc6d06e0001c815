// SPDX-License-Identifier: GPL-2.0-only

#include "delay-lists.h"

#include <algorithm>

namespace ns3
{
namespace fastcalendar
{
namespace
{

/// This many hits pay for a miss, which searches the lists and ends the run.
constexpr uint64_t HITS_PER_MISS = 8;
/// Misses that need no paying for. Fewer would not let the lists find their delays; more make a
/// failed trial costly.
constexpr uint64_t FREE_MISSES = 48;
/// Events that leave closed lists in one call. With fewer, many calls are slow; more make one long.
constexpr size_t EVENTS_PER_MOVE = 256;

} // namespace

DelayLists::DelayLists(ChunkPool& pool)
{
    m_lists.push_back({0, InOrderList(pool)});
    m_ranking.Set(UNLISTED, {0, 0});
}

bool
DelayLists::Insert(const Entry& entry, QueueContext& context, const Visitor& evict)
{
    const uint64_t delay = entry.ts - m_now;
    size_t index = m_indexOf[Hash(delay)];
    if (index == UNLISTED || m_lists[index].delay != delay || !m_lists[index].events.Accepts(entry))
    {
        NoteMiss(context);
        index = ListFor(delay, context.pool, evict);
        if (index == UNLISTED || !m_lists[index].events.Accepts(entry))
        {
            return false;
        }
    }
    m_lists[index].events.Append(entry, context.pool);
    ++m_entered;
    if (Before(entry, m_ranking.KeyOf(index)))
    {
        Rerank(index, KeyOf(entry), context);
    }
    return true;
}

/// Returns UNLISTED if every list is too long to give away.
size_t
DelayLists::ListFor(uint64_t delay, ChunkPool& pool, const Visitor& evict)
{
    const auto first = m_lists.begin() + 1;
    auto list =
        std::find_if(first, m_lists.end(), [delay](const List& l) { return l.delay == delay; });
    if (list != m_lists.end())
    {
        // It shares its hash with another delay. Any odd multiplier will do for another try.
        m_multiplier *= 0xD1342543DE82EF95;
    }
    else if (m_lists.size() < Ranking::PLAYERS)
    {
        list = m_lists.insert(m_lists.end(), {delay, InOrderList(pool)});
    }
    else
    {
        list = std::min_element(first, m_lists.end(), [](const List& a, const List& b) {
            return a.events.Length() < b.events.Length();
        });
        if (list->events.Length() > CHUNK_ENTRIES)
        {
            return UNLISTED;
        }
        Evict(list->events, CHUNK_ENTRIES, pool, evict);
        list->events.Discard(pool);
        *list = {delay, InOrderList(pool)};
    }
    for (size_t index = 1; index < m_lists.size(); ++index)
    {
        m_indexOf[Hash(m_lists[index].delay)] = static_cast<uint8_t>(index);
    }
    return static_cast<size_t>(list - m_lists.begin());
}

bool
DelayLists::Remove(const Key& key, QueueContext& context)
{
    for (List& list : m_lists)
    {
        if (list.events.Remove(key, context.pool))
        {
            ++m_left;
            NoteMiss(context);
            return true;
        }
    }
    return false;
}

void
DelayLists::NoteMiss(QueueContext& context)
{
    Rerank(UNLISTED, {0, 0}, context);
    m_paidUntil = std::max(m_paidUntil, m_entered) + HITS_PER_MISS;
}

bool
DelayLists::AreMissesCommon() const
{
    return m_paidUntil > m_entered + FREE_MISSES * HITS_PER_MISS;
}

void
DelayLists::Rerank(size_t player, const Key& key, QueueContext& context)
{
    m_ranking.Set(player, key);
    ++context.work.reranks;
}

const Entry*
DelayLists::First(QueueContext& context)
{
    for (size_t winner; (winner = m_ranking.Winner()) != UNLISTED;)
    {
        const InOrderList& list = m_lists[winner].events;
        if (!Before(m_ranking.RunnerUp(), list.First()))
        {
            return list.Empty() ? nullptr : &list.First();
        }
        Rerank(winner, KeyOf(list.First()), context);
    }
    return nullptr;
}

void
DelayLists::BoundUnlisted(const Key& key, QueueContext& context)
{
    Rerank(UNLISTED, key, context);
}

void
DelayLists::DropFirst(ChunkPool& pool)
{
    InOrderList& list = m_lists[m_ranking.Winner()].events;
    if (!list.TryDropFirst())
    {
        list.DropFirst(pool);
    }
    ++m_left;
}

bool
DelayLists::MoveSomeOut(QueueContext& context, const Visitor& evict)
{
    Rerank(UNLISTED, {0, 0}, context);
    for (List& list : m_lists)
    {
        if (!list.events.Empty())
        {
            Evict(list.events, EVENTS_PER_MOVE, context.pool, evict);
            return false;
        }
    }
    for (List& list : m_lists)
    {
        list.events.Discard(context.pool);
    }
    return true;
}

void
DelayLists::Evict(InOrderList& list, size_t most, ChunkPool& pool, const Visitor& evict)
{
    for (; most > 0 && !list.Empty(); --most)
    {
        const Entry first = list.First();
        list.DropFirst(pool);
        ++m_left;
        evict(first);
    }
}

void
DelayLists::ForEach(const Visitor& visit) const
{
    for (const List& list : m_lists)
    {
        list.events.ForEach(visit);
    }
}

size_t
DelayLists::Bytes() const
{
    size_t bytes = sizeof(DelayLists) + m_lists.capacity() * sizeof(List);
    for (const List& list : m_lists)
    {
        bytes += list.events.Bytes();
    }
    return bytes;
}

void
DelayLists::CheckInvariants() const
{
    size_t count = 0;
    for (size_t index = 0; index < m_lists.size(); ++index)
    {
        Key previous = m_ranking.KeyOf(index);
        m_lists[index].events.ForEach([&](const Entry& entry) {
            Require(!Before(entry, previous),
                    "a list is sorted, and starts no earlier than its key");
            previous = KeyOf(entry);
            ++count;
        });
    }
    Require(count == Size(), "the lists count their events");
}

} // namespace fastcalendar
} // namespace ns3
