// SPDX-License-Identifier: GPL-2.0-only

#include "queue.h"

namespace ns3
{
namespace fastcalendar
{
namespace
{

/// This few events all go in the front, without buckets. Half of what drives them out again.
constexpr size_t TINY_POPULATION = Front::SHORT / 2;
/// A front of more events than this is worth keeping sorted, up to the insert that spills it.
constexpr size_t LONG_FRONT = 128;
/// An empty queue may keep this much, so that one which empties often need not start afresh.
constexpr size_t SMALL_BYTES = size_t{14} << 10;

} // namespace

void
Queue::Place(const Entry& entry)
{
    if (!Before(entry, m_limit))
    {
        m_calendar.Insert(entry, m_shop);
        return;
    }
    if (m_bursts.IsBurst(m_departures) && m_front.Size() > Front::SHORT)
    {
        Spill(entry);
    }
    else if (!m_front.InsertIfWorthwhile(entry, m_shop.tally.eventsMoved) &&
             Spill(entry) > Front::SHORT / 2)
    {
        // The bucket draws steady traffic, and would be sorted and spilled again and again.
        m_calendar.SplitAround(KeyOf(entry), m_shop);
    }
}

/// Inserts into the front have become costly: the limit comes down to `entry` or below, and the
/// events above it go back to the calendar, where an insert is an append. Returns their number.
size_t
Queue::Spill(const Entry& entry)
{
    const Entry* first = m_front.LowerBound(KeyOf(entry));
    if (first != m_front.End() && m_front.Size() <= LONG_FRONT)
    {
        first = m_front.Begin();
    }
    if (SameKey(m_limit, LastKeyAt(LAST_TICK)))
    {
        // The calendar has been idle, so its year has not followed the clock.
        m_calendar.Resize(m_calendar.Year().GetGeometry(), std::min(m_front.Begin()->ts, entry.ts),
                          m_shop);
    }
    m_limit = first != m_front.End() && Before(*first, entry) ? KeyOf(*first) : KeyOf(entry);
    for (const Entry* spilled = first; spilled != m_front.End(); ++spilled)
    {
        m_calendar.Insert(*spilled, m_shop);
    }
    m_calendar.Insert(entry, m_shop);
    const auto count = static_cast<size_t>(m_front.End() - first);
    m_front.DropFrom(first);
    ++m_shop.tally.spills;
    m_shop.tally.eventsMoved += count;
    m_fromBuckets -= static_cast<int64_t>(count);
    m_bursts.NoteSpill(count);
    return count;
}

void
Queue::FlushLane()
{
    ChunkList list = m_lane.TakeAll();
    m_shop.tally.eventsMoved += list.Size();
    list.Drain(m_shop.pool, [this](const Entry& entry) { Place(entry); });
}

void
Queue::Refill()
{
    const size_t population = CalendarSize();
    Batch batch = m_calendar.TakeFirst(m_shop);
    if (population <= TINY_POPULATION)
    {
        while (batch.list.Size() < population)
        {
            m_calendar.TakeFirst(m_shop).list.Drain(
                m_shop.pool, [&](const Entry& entry) { batch.list.Append(entry, m_shop.pool); });
        }
        batch.top = LastKeyAt(LAST_TICK);
    }
    m_front.Load(batch.list, m_shop);
    m_limit = batch.top;
    m_bursts.NoteRefill(m_departures);
    m_fromBuckets += static_cast<int64_t>(m_front.Size());

    const FastCalendarStatistics& tally = m_shop.tally;
    const uint64_t now = m_front.Begin()->ts;
    Geometry geometry = m_calendar.Year().GetGeometry();
    if (m_sizing.Review(
            {now, m_departures, m_fromBuckets, population, tally.Work(), tally.yearWraps},
            geometry))
    {
        m_calendar.Resize(geometry, now, m_shop);
    }
}

bool
Queue::RemoveSlowly(const Key& key)
{
    const auto removeOutsideLane = [&] {
        return (!Before(m_limit, key) && m_front.Remove(key, m_shop.tally.eventsMoved)) ||
               m_calendar.Remove(key, m_shop);
    };
    if (!removeOutsideLane())
    {
        // A list cannot be searched quickly. Each event leaves the lane once, so this averages out.
        FlushLane();
        if (!removeOutsideLane())
        {
            return false;
        }
    }
    m_nursery.NoteMiss(m_size, m_departures);
    if (m_nursery.IsOpen())
    {
        MoveFence();
        // Only a queue with a pool looks for waste, which the nursery may become.
        m_shop.pool.Give(m_shop.pool.Take());
    }
    return true;
}

void
Queue::SweepWhileDue()
{
    while (m_nursery.IsOpen() &&
           (m_size == m_nursery.Size() ||
            (IsLaneFirst() ? m_lane.FirstTick() : m_front.Begin()->ts) > m_nursery.Gate()))
    {
        m_shop.tally.bucketsVisited +=
            m_nursery.Sweep([this](const Entry& entry) { Place(entry); });
        ++m_shop.tally.sweeps;
    }
}

/// The few events that are left pin down memory all over the pool, so they move to a new queue.
void
Queue::Release()
{
    if (Bytes() <= SMALL_BYTES)
    {
        return;
    }
    Queue fresh;
    FastCalendarStatistics& tally = fresh.m_shop.tally;
    tally = m_shop.tally;
    tally.handled += m_departures;
    tally.eventsMoved += m_size;
    ++tally.releases;
    ForEach([&fresh](const Entry& entry) { fresh.Insert(entry); });
    *this = std::move(fresh);
}

void
Queue::ForEach(const std::function<void(const Entry&)>& visit) const
{
    std::for_each(m_front.Begin(), m_front.End(), visit);
    m_calendar.ForEachList([&visit](const ChunkList& list) { list.ForEach(std::cref(visit)); });
    m_lane.List().ForEach(std::cref(visit));
    m_nursery.ForEach(visit);
}

size_t
Queue::Bytes() const
{
    return sizeof(Queue) + m_front.Bytes() + m_calendar.Bytes() + m_nursery.Bytes() +
           m_shop.pool.Bytes();
}

FastCalendarStatistics
Queue::GetStatistics() const
{
    const Ring& year = m_calendar.Year();
    FastCalendarStatistics statistics = m_shop.tally;
    statistics.pending = m_size;
    statistics.handled += m_departures;
    statistics.memoryBytes = Bytes();
    statistics.buckets = year.Size();
    statistics.width = uint64_t{1} << year.GetGeometry().widthBits;
    for (size_t ahead = 0; ahead < year.Size(); ++ahead)
    {
        uint64_t events = 0;
        year[(year.IndexAt(year.Start()) + ahead) % year.Size()].ForEachList(
            [&events](const ChunkList& list) { events += list.Size(); });
        statistics.occupancy.push_back(events);
    }
    return statistics;
}

void
Queue::CheckInvariants() const
{
    size_t count = 0;
    ForEach([&count](const Entry&) { ++count; });
    Require(count == m_size, "the size counts every event");

    Require(std::is_sorted(m_front.Begin(), m_front.End(), Before<Entry, Entry>),
            "the front is sorted");
    Require(m_front.Empty() || !Before(m_limit, m_front.End()[-1]), "the front ends by the limit");

    Key previous{m_lane.FirstTick(), 0};
    m_lane.List().ForEach([&previous](const Entry& entry) {
        Require(!Before(entry, previous), "the lane is sorted");
        previous = KeyOf(entry);
    });

    Require(m_fence <= std::min(m_lane.FirstTick(), m_nursery.Gate()),
            "the fence guards the lane and the nursery");
    size_t nursed = 0;
    m_nursery.ForEach([&](const Entry& entry) {
        Require(entry.ts > m_nursery.Gate(), "the nursery starts after its gate");
        ++nursed;
    });
    Require(nursed == m_nursery.Size(), "the nursery counts its events");

    m_calendar.CheckInvariants();
    m_calendar.ForEachList([this](const ChunkList& list) {
        list.ForEach([this](const Entry& entry) {
            Require(!Before(entry, m_limit), "the calendar starts at the limit");
        });
    });
}

} // namespace fastcalendar
} // namespace ns3
