// SPDX-License-Identifier: GPL-2.0-only

#include "sorted-front.h"

#include "calendar/sort.h"

#include <algorithm>

namespace ns3
{
namespace fastcalendar
{
namespace
{

/// Free places before and after the events. With fewer, the events are moved to make room more
/// often.
constexpr size_t MARGIN = 24;
/// What finding a place costs, in events moved by memmove. Set too low, the front spills too late.
constexpr size_t SEARCH_COST = 64;
/// Batches grow again after this many of the longest. With fewer, spills are common; with more, one
/// chance crowd keeps them short.
constexpr size_t CALM_BATCHES = 4;

} // namespace

void
SortedFront::PlaceAt(Entry* head, size_t count)
{
    m_head = head;
    m_tail = head + count;
    m_roomEnd = m_store.data() + m_store.size() - PREFETCH_DISTANCE;
}

/// Leaves room in proportion to the events, so that the next move is far off.
bool
SortedFront::MakeRoom(QueueWork& work)
{
    const size_t size = Size();
    if (size >= LONGEST_SORT)
    {
        return false;
    }
    const auto offset = m_head - m_store.data();
    m_store.resize(std::max(m_store.size(), size + size / 2 + 4 * MARGIN));
    const Entry* const from = m_store.data() + offset;
    // Pops leave room at the head, so it needs none unless inserts have used that up.
    Entry* const head = &m_store[offset == 0 ? MARGIN + size / 4 : MARGIN];
    head < from ? std::copy(from, from + size, head)
                : std::copy_backward(from, from + size, head + size);
    PlaceAt(head, size);
    work.shifted += size;
    return true;
}

void
SortedFront::Charge(size_t moved, QueueWork& work)
{
    m_debt += Size() > SHORT ? SEARCH_COST + moved : 0;
    work.shifted += moved;
    work.surprises += SURPRISES;
    work.stepped += std::min(Size(), size_t{SHORT});
}

bool
SortedFront::Insert(const Entry& entry, QueueWork& work)
{
    if ((m_head == m_store.data() || m_tail == m_roomEnd) && !MakeRoom(work))
    {
        return false;
    }
    if (TryInsert(entry, work))
    {
        return true;
    }
    Entry* place = LowerBound(KeyOf(entry));
    Charge(static_cast<size_t>(std::min(place - m_head, m_tail - place)), work);
    if (place - m_head < m_tail - place)
    {
        place = std::copy(m_head, place, m_head - 1);
        --m_head;
    }
    else
    {
        std::copy_backward(place, m_tail, m_tail + 1);
        ++m_tail;
    }
    *place = entry;
    return true;
}

/// Unlike std::lower_bound, this has no branch that depends on the keys.
Entry*
SortedFront::LowerBound(const Key& key) const
{
    Entry* base = m_head;
    for (size_t size = Size(); size > 1; size -= size / 2)
    {
        base += Select(Before(base[size / 2 - 1], key), size / 2, 0);
    }
    return base + static_cast<size_t>(Before(*base, key));
}

bool
SortedFront::Remove(const Key& key, QueueWork& work)
{
    if (Size() <= SHORT)
    {
        return TryRemove(key, work);
    }
    Entry* const found = LowerBound(key);
    if (found == m_tail || !SameKey(*found, key))
    {
        return false;
    }
    Charge(static_cast<size_t>(std::min(found - m_head, m_tail - found)), work);
    if (found - m_head < m_tail - found)
    {
        m_head = std::copy_backward(m_head, found, found + 1);
    }
    else
    {
        m_tail = std::copy(found + 1, m_tail, found);
    }
    return true;
}

void
SortedFront::ShortenBatches()
{
    m_longestBatch = std::max(m_longestBatch / 2, size_t{SHORT});
    m_calmEvents = 0;
}

void
SortedFront::Load(Batch& batch, QueueContext& context)
{
    const size_t count = batch.Size();
    m_calmEvents += count;
    if (m_calmEvents >= CALM_BATCHES * m_longestBatch)
    {
        m_longestBatch = std::min(2 * m_longestBatch, size_t{LONGEST_BATCH});
        m_calmEvents = 0;
    }
    const size_t needed = count + 2 * MARGIN;
    if (std::min(m_store.size(), m_spare.size()) < needed)
    {
        m_store.resize(std::max(m_store.size(), needed + count / 8));
        m_spare.resize(m_store.size());
    }
    Entry* end = &m_store[MARGIN];
    for (Slice& slice : batch.slices)
    {
        slice.list.DrainSpans(context.pool, [&end](const Entry* first, const Entry* last) {
            end = std::copy(first, last, end);
        });
    }
    Entry* const sorted = Sort(&m_store[MARGIN], &m_spare[MARGIN], count, context.work);
    if (sorted != &m_store[MARGIN])
    {
        m_store.swap(m_spare);
    }
    PlaceAt(sorted, count);
    m_debt = 0;
}

} // namespace fastcalendar
} // namespace ns3
