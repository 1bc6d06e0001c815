// SPDX-License-Identifier: GPL-2.0-only

#include "calendar.h"

namespace ns3
{
namespace fastcalendar
{
namespace
{

/// Adds a slice to a batch, in which `taken` events came from the same place. Returns true if more
/// are wanted from there. If it has given enough, the batch must end where the slice does.
bool
AddSlice(const Slice& slice, size_t longest, size_t& taken, Batch& batch)
{
    batch.slices.push_back(slice);
    taken += slice.list.Size();
    if (!Before(slice.top, batch.limit))
    {
        return false;
    }
    if (taken < longest / 4)
    {
        return true;
    }
    batch.limit = slice.top;
    return false;
}

uint64_t
EarliestIn(const ChunkList& list)
{
    uint64_t earliest = LAST_TICK;
    list.ForEach([&earliest](const Entry& entry) { earliest = std::min(earliest, entry.ts); });
    return earliest;
}

/// Remove searches a list up to this long, and splits a longer one. Each list wastes half a chunk,
/// so a larger population keeps longer lists. From a million events on, that waste is small enough.
size_t
LongestSearch(size_t population)
{
    constexpr size_t LISTS = 640;
    constexpr size_t LONGEST = 1536;
    return Clamp(population / LISTS, CHUNK_ENTRIES, LONGEST);
}

/// Events that leave a retired year in one call, to make way for the next. With fewer, a resize
/// waits long; more make the call long.
constexpr size_t EVENTS_PER_MOVE = 2048;

} // namespace

Calendar::Calendar()
    : m_year(SizingPolicy().Wanted(), 0)
{
    JumpTo(0);
}

/// Starts a year of the wanted geometry. The old one retires: its events leave as they come due.
void
Calendar::Resize(uint64_t now, QueueContext& context)
{
    // Only one year is kept in retirement, so an older one is emptied first, a little at a time.
    for (size_t moved = 0; moved < EVENTS_PER_MOVE && !m_retired.events.Empty();)
    {
        ChunkList list = TakeSlice(m_retired, EVENTS_PER_MOVE, context).list;
        moved += list.Size() + 1;
        context.work.moved += list.Size();
        list.Drain(context.pool, [&](const Entry& entry) { Insert(entry, context); });
    }
    if (!m_retired.events.Empty())
    {
        return;
    }
    const Geometry old = m_year.GetGeometry();
    const Geometry wanted = m_sizing.Wanted();
    context.report.growths += wanted.bucketBits > old.bucketBits ? 1 : 0;
    context.report.shrinks += wanted.bucketBits < old.bucketBits ? 1 : 0;
    context.report.widthChanges += wanted.widthBits != old.widthBits ? 1 : 0;

    Ring year(wanted, now);
    std::swap(year, m_year);
    context.work.visited += m_year.Size();
    JumpTo(now);
    if (!year.Occupied().Empty())
    {
        m_retired.from = year.Start();
        m_retired.events = Bucket(std::move(year));
    }
}

/// Karp's fix. A year's top comes from the previous top in one exact step, and each bucket's top
/// from the year's, so no error can build up. In integers, the error to avoid is overflow.
void
Calendar::WrapYear(QueueContext& context)
{
    const uint64_t prevtop = m_yearTop;
    const uint64_t length = uint64_t{m_year.Size()} << m_year.GetGeometry().widthBits;
    m_yearTop = SaturatingAdd(prevtop, length);
    m_sizing.NoteWrap();
    ++context.report.yearWraps;
    context.report.saturations += m_yearTop == LAST_TICK ? 1 : 0;
}

/// Slides the year up to the earliest event.
void
Calendar::AdvanceTo(uint64_t now, QueueContext& context)
{
    if (now > m_yearTop)
    {
        WrapYear(context);
    }
    if (now > m_yearTop)
    {
        JumpTo(now);
        ++context.report.directSearches;
        context.report.saturations += m_yearTop == LAST_TICK ? 1 : 0;
    }
    m_year.SlideTo(std::max(now, m_year.Start()));
}

void
Calendar::JumpTo(uint64_t ts)
{
    m_year.SlideTo(ts);
    m_yearTop = ts | LowMask(m_year.GetGeometry().YearBits());
}

void
Calendar::InsertSlowly(const Entry& entry, QueueContext& context)
{
    if (m_year.Reaches(entry.ts))
    {
        m_year.Occupy(m_year.IndexAt(entry.ts)).Insert(entry, context);
        return;
    }
    m_outside.events.Insert(entry, context);
    m_outside.from = std::min(m_outside.from, entry.ts);
}

bool
Calendar::Remove(const Key& key, size_t population, QueueContext& context)
{
    const size_t longest = LongestSearch(population);
    const size_t index = m_year.IndexAt(key.ts);
    const auto removeFrom = [&](Backlog& backlog) {
        return backlog.from <= key.ts && backlog.events.Remove(key, longest, context);
    };
    if (m_year.Reaches(key.ts) && m_year[index].Remove(key, longest, context))
    {
        m_year.Vacate(index);
        return true;
    }
    return removeFrom(m_outside) || removeFrom(m_retired);
}

bool
Calendar::MayHaveUpTo(uint64_t ts) const
{
    const size_t index = m_year.FirstOccupied();
    return (m_outside.from <= ts && !m_outside.events.Empty()) ||
           (m_retired.from <= ts && !m_retired.events.Empty()) ||
           (index != Bitmap::NONE &&
            m_year.TopOf(index).ts - LowMask(m_year.GetGeometry().widthBits) <= ts);
}

void
Calendar::TakeBatch(const Demand& demand, Batch& batch, QueueContext& context)
{
    const uint64_t now = std::min(EarliestTick(demand, context), demand.lastTick);
    const bool reviewed = m_sizing.Observe(now, demand, context.work);
    // A clock that has gone back needs a new year too.
    if (m_sizing.Wanted() != m_year.GetGeometry() || (reviewed && now < m_year.Start()))
    {
        Resize(now, context);
    }
    AdvanceTo(now, context);

    const unsigned windowBits = demand.windowBits == Demand::ONE_BUCKET
                                    ? m_year.GetGeometry().widthBits
                                    : demand.windowBits;
    const uint64_t top = SaturatingAdd(now | LowMask(windowBits), demand.ticksMore);
    batch.limit = LastKeyAt(std::min({top, m_yearTop, demand.lastTick}));
    batch.slices.clear();
    // The oldest events go first, so that ties reach the front in order of uid.
    TakeFromBacklog(m_outside, demand.longest, batch, context);
    TakeFromBacklog(m_retired, demand.longest, batch, context);
    TakeFromYear(demand.longest, batch, context);
    TakeBackLateEvents(batch, context);
}

/// A slice may reach beyond the limit. This is how events from a backlog enter the year.
void
Calendar::TakeBackLateEvents(Batch& batch, QueueContext& context)
{
    for (Slice& slice : batch.slices)
    {
        if (Before(batch.limit, slice.top))
        {
            context.work.moved += slice.list.Size();
            slice.list.Drain(context.pool, [&](const Entry& entry) {
                Before(batch.limit, entry) ? Insert(entry, context)
                                           : slice.list.Append(entry, context.pool);
            });
        }
    }
}

/// The earliest event's time, or that of another event in the same bucket and window.
uint64_t
Calendar::EarliestTick(const Demand& demand, QueueContext& context)
{
    uint64_t earliest = LAST_TICK;
    const size_t index = m_year.FirstOccupied();
    if (index != Bitmap::NONE)
    {
        const ChunkList& list = m_year[index].FirstList(demand.longest, context);
        const bool anyWillDo = demand.windowBits >= m_year.GetGeometry().widthBits;
        earliest = anyWillDo ? list.Last().ts : EarliestIn(list);
    }
    for (Backlog* backlog : {&m_outside, &m_retired})
    {
        if (backlog->from < earliest)
        {
            backlog->from = EarliestIn(backlog->events.FirstList(demand.longest, context));
            earliest = std::min(earliest, backlog->from);
        }
    }
    return earliest;
}

Slice
Calendar::TakeSlice(Backlog& backlog, size_t longest, QueueContext& context)
{
    const Slice slice =
        backlog.events.TakeFirst(LastKeyAt(LAST_TICK), longest, m_year.Horizon(), context);
    backlog.from = backlog.events.Empty() ? LAST_TICK : slice.top.ts;
    return slice;
}

void
Calendar::TakeFromBacklog(Backlog& backlog, size_t longest, Batch& batch, QueueContext& context)
{
    for (size_t taken = 0; backlog.from <= batch.limit.ts && !backlog.events.Empty();)
    {
        if (!AddSlice(TakeSlice(backlog, longest, context), longest, taken, batch))
        {
            return;
        }
    }
}

void
Calendar::TakeFromYear(size_t longest, Batch& batch, QueueContext& context)
{
    const unsigned widthBits = m_year.GetGeometry().widthBits;
    for (size_t taken = 0, index = m_year.IndexAt(m_year.Start());
         (index = m_year.Occupied().FindFrom(index)) != Bitmap::NONE;)
    {
        const uint64_t top = m_yearTop - (uint64_t{m_year.Size() - 1 - index} << widthBits);
        if (top - LowMask(widthBits) > batch.limit.ts)
        {
            return;
        }
        const Slice slice =
            m_year[index].TakeFirst(LastKeyAt(top), longest, batch.limit.ts, context);
        m_year.Vacate(index);
        if (!AddSlice(slice, longest, taken, batch))
        {
            return;
        }
    }
}

size_t
Calendar::Bytes() const
{
    return m_year.Bytes() + m_outside.events.Bytes() + m_retired.events.Bytes();
}

void
Calendar::ForEachList(const ListVisitor& visit) const
{
    m_outside.events.ForEachList(visit);
    m_retired.events.ForEachList(visit);
    m_year.ForEachList(visit);
}

void
Calendar::CheckInvariants() const
{
    Require(m_yearTop == (m_year.Start() | LowMask(m_year.GetGeometry().YearBits())),
            "the year's top is the last tick before the ring wraps");
    m_year.CheckInvariants();
    for (const Backlog* backlog : {&m_outside, &m_retired})
    {
        backlog->events.CheckInvariants();
        backlog->events.ForEach([backlog](const Entry& entry) {
            Require(entry.ts >= backlog->from, "a backlog respects its lower bound");
        });
    }
}

} // namespace fastcalendar
} // namespace ns3
