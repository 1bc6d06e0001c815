// SPDX-License-Identifier: GPL-2.0-only

// What the queue tells about itself.

#include "queue.h"

namespace ns3
{
namespace fastcalendar
{

void
Queue::ForEach(const Visitor& visit) const
{
    std::for_each(m_array.Begin(), m_array.End(), std::cref(visit));
    m_wheel.ForEach(visit);
    m_timers.ForEach(visit);
    if (m_lists)
    {
        m_lists->ForEach(visit);
    }
    m_calendar.ForEachList([&visit](const ChunkList& list) { list.ForEach(std::cref(visit)); });
}

FastCalendarStatistics
Queue::GetStatistics() const
{
    const Ring& year = m_calendar.Year();
    FastCalendarStatistics statistics = m_context.report;
    statistics.pending = Size();
    statistics.handled = m_pops;
    const QueueWork& work = m_context.work;
    statistics.eventsMoved = work.loaded + work.moved + work.stepped + work.shifted;
    statistics.bucketsVisited = work.visited;
    statistics.splits = work.splits;
    statistics.releases = work.releases;
    statistics.memoryBytes = BytesButRings() + m_calendar.Bytes();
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
    Require(count == Size(), "the size counts every event");

    Key previous{0, 0};
    const auto checkFront = [&](const Entry& entry) {
        Require(!Before(entry, previous), "the front is sorted");
        Require(!Before(m_limit, entry), "no event in the front is after the limit");
        previous = KeyOf(entry);
    };
    Require(!InWheel() || m_array.Empty(), "the array is empty in the wheel's mode");
    Require(InWheel() || m_wheel.Empty(), "the wheel is empty outside its mode");
    Require((m_mode == Mode::LISTS) == (m_lists != nullptr), "the lists exist only in their mode");
    std::for_each(m_array.Begin(), m_array.End(), checkFront);
    m_wheel.ForEach(checkFront);
    m_wheel.CheckInvariants(m_limit);

    Require(m_limit.ts <= m_timers.Gate(), "the limit is not after the gate");
    size_t timers = 0;
    m_timers.ForEach([&](const Entry& entry) {
        Require(entry.ts > m_timers.Gate(), "the timer table starts after the gate");
        ++timers;
    });
    Require(timers == m_timers.Size(), "the timer table counts its events");

    if (m_lists)
    {
        m_lists->CheckInvariants();
    }
    m_calendar.CheckInvariants();
    m_calendar.ForEachList([this](const ChunkList& list) {
        list.ForEach([this](const Entry& entry) {
            Require(!Before(entry, m_limit), "no event in the calendar is before the limit");
        });
    });
}

} // namespace fastcalendar
} // namespace ns3
