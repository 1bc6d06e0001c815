// SPDX-License-Identifier: GPL-2.0-only

#include "front.h"

#include "calendar/sort.h"

#include <algorithm>
#include <cstring>

namespace ns3
{
namespace fastcalendar
{
namespace
{

/// Free places before and after the events, so that most inserts find room.
constexpr size_t MARGIN = 40;
/// With its margins, holds the largest queue that does without buckets, in under 4 KiB.
constexpr size_t FIRST_SIZE = 4 * MARGIN;
/// What sorting one event costs, and what finding a place costs, in events moved by memmove.
constexpr size_t SORT_COST = 16;
constexpr size_t SEARCH_COST = 64;

} // namespace

Front::Front()
    : m_store(FIRST_SIZE)
{
    PlaceAt(&m_store[MARGIN], 0);
}

void
Front::PlaceAt(Entry* head, size_t count)
{
    m_head = head;
    m_tail = head + count;
    m_roomEnd = m_store.data() + m_store.size() - PREFETCH_DISTANCE;
}

void
Front::Recentre()
{
    Entry* const head = &m_store[(m_store.size() - Size()) / 2];
    std::memmove(head, m_head, Size() * sizeof(Entry));
    PlaceAt(head, Size());
}

bool
Front::InsertIfWorthwhile(const Entry& entry, uint64_t& moves)
{
    const size_t size = Size();
    if (size > SHORT && m_debt > SORT_COST * size)
    {
        return false;
    }
    const auto before = static_cast<size_t>(LowerBound(KeyOf(entry)) - m_head);
    const bool nearHead = 2 * before < size;
    size_t moved = nearHead ? before : size - before;
    if (nearHead ? m_head == m_store.data() : m_tail == m_roomEnd)
    {
        if (size + MARGIN > m_store.size())
        {
            return false;
        }
        Recentre();
        moved += size;
    }
    if (nearHead)
    {
        std::memmove(m_head - 1, m_head, before * sizeof(Entry));
        --m_head;
    }
    else
    {
        std::memmove(m_head + before + 1, m_head + before, (size - before) * sizeof(Entry));
        ++m_tail;
    }
    m_head[before] = entry;
    m_debt += size > SHORT ? SEARCH_COST + moved : 0;
    moves += moved;
    return true;
}

const Entry*
Front::LowerBound(const Key& key) const
{
    if (Empty())
    {
        return m_head;
    }
    // Unlike std::lower_bound, this has no branch that depends on the keys.
    const Entry* base = m_head;
    for (size_t size = Size(); size > 1; size -= size / 2)
    {
        base += size / 2 & -static_cast<size_t>(Before(base[size / 2 - 1], key));
    }
    return base + static_cast<size_t>(Before(*base, key));
}

bool
Front::Remove(const Key& key, uint64_t& moves)
{
    const auto matches = [&key](const Entry& entry) { return SameKey(entry, key); };
    Entry* const found = Size() <= SHORT ? std::find_if(m_head, m_tail, matches)
                                         : m_head + (LowerBound(key) - m_head);
    if (found == m_tail || !matches(*found))
    {
        return false;
    }
    if (Size() <= SHORT || found - m_head < m_tail - found)
    {
        moves += static_cast<size_t>(found - m_head);
        m_head = std::copy_backward(m_head, found, found + 1);
    }
    else
    {
        moves += static_cast<size_t>(m_tail - found);
        m_tail = std::copy(found + 1, m_tail, found);
    }
    return true;
}

void
Front::Load(ChunkList list, Workshop& shop)
{
    const size_t count = list.Size();
    const size_t needed = count + 2 * MARGIN;
    if (m_spare.size() < needed)
    {
        m_store.resize(std::max(m_store.size(), needed + count / 8));
        m_spare.resize(m_store.size());
    }
    Entry* end = &m_store[MARGIN];
    list.DrainSpans(shop.pool, [&end](const Entry* first, const Entry* last) {
        end = std::copy(first, last, end);
    });
    shop.tally.eventsMoved += count;
    Entry* const sorted = Sort(&m_store[MARGIN], &m_spare[MARGIN], count, shop.tally.eventsMoved);
    if (sorted != &m_store[MARGIN])
    {
        m_store.swap(m_spare);
    }
    PlaceAt(sorted, count);
    m_debt = 0;
}

} // namespace fastcalendar
} // namespace ns3
