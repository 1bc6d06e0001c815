// SPDX-License-Identifier: GPL-2.0-only

#ifndef FAST_CALENDAR_CALENDAR_H
#define FAST_CALENDAR_CALENDAR_H

#include "ring.h"
#include "sizing.h"

#include <vector>

namespace ns3
{
namespace fastcalendar
{

/// All of the calendar's events up to `limit`, unsorted.
struct Batch
{
    std::vector<Slice> slices;
    Key limit;

    size_t Size() const
    {
        size_t size = 0;
        for (const Slice& slice : slices)
        {
            size += slice.list.Size();
        }
        return size;
    }
};

/**
 * Brown's calendar queue, with buckets that stay unsorted. A year of them slides with the clock,
 * and hands out its earliest events a batch at a time. Three mechanisms keep it fit:
 *
 * 1. Resizing. The number of buckets follows the population: NeedsResize, and Resize below.
 * 2. The sampled width. It follows the spacing of the events: WidthSample.
 * 3. Karp's prevtop. Each year's top is exact, however long the run: WrapYear below.
 */
class Calendar
{
  public:
    Calendar();

    const Ring& Year() const
    {
        return m_year;
    }

    /// The common case: the event is within the year, and its bucket has room.
    bool TryInsert(const Entry& entry)
    {
        if (FAST_CALENDAR_LIKELY(m_year.Reaches(entry.ts)))
        {
            return m_year[m_year.IndexAt(entry.ts)].TryInsertDeep(entry);
        }
        m_outside.from = std::min(m_outside.from, entry.ts);
        return m_outside.events.TryInsertDeep(entry);
    }

    void Insert(const Entry& entry, QueueContext& context)
    {
        if (!TryInsert(entry))
        {
            InsertSlowly(entry, context);
        }
    }

    bool Remove(const Key& key, size_t population, QueueContext& context);
    /// False if there is surely no event up to `ts`.
    bool MayHaveUpTo(uint64_t ts) const;
    /// Fills an empty batch with the earliest events. The calendar must not be empty.
    void TakeBatch(const Demand& demand, Batch& batch, QueueContext& context);

    size_t Bytes() const;
    void ForEachList(const ListVisitor& visit) const;
    void CheckInvariants() const;

  private:
    /// Events that wait outside the year's buckets until they come due. None is before `from`.
    struct Backlog
    {
        Bucket events;
        uint64_t from = LAST_TICK;
    };

    void Resize(uint64_t now, QueueContext& context);
    void WrapYear(QueueContext& context);
    void AdvanceTo(uint64_t now, QueueContext& context);
    void JumpTo(uint64_t ts);

    void InsertSlowly(const Entry& entry, QueueContext& context);
    uint64_t EarliestTick(const Demand& demand, QueueContext& context);
    Slice TakeSlice(Backlog& backlog, size_t longest, QueueContext& context);
    void TakeFromBacklog(Backlog& backlog, size_t longest, Batch& batch, QueueContext& context);
    void TakeFromYear(size_t longest, Batch& batch, QueueContext& context);
    void TakeBackLateEvents(Batch& batch, QueueContext& context);

    Ring m_year;
    uint64_t m_yearTop = 0; ///< The top of the last bucket before the next wrap.
    Backlog m_outside;      ///< Events that were before or beyond the year when they came.
    Backlog m_retired;      ///< The year as it was before the last resize.
    SizingPolicy m_sizing;
};

} // namespace fastcalendar
} // namespace ns3

#endif
