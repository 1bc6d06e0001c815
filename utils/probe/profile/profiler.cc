// SPDX-License-Identifier: GPL-2.0-only

#include "profiler.h"

#include "../../../model/queue/storage/bits.h"
#include "../evidence-file.h"
#include "../protocol.h"

#include "ns3/event-impl.h"

#include <algorithm>
#include <cmath>
#include <set>
#include <utility>

namespace ns3::fastcalendar
{
namespace
{

/// The first events of each type are all timed, and one in this many after that.
constexpr unsigned TIMING_PERIOD = 32;
/// A census looks at every pending event, so the next waits for several times as many to run.
constexpr uint64_t EVENTS_PER_PENDING_BETWEEN_CENSUSES = 4;
/// And for the run to grow by this part, which keeps the number of censuses logarithmic.
constexpr uint64_t CENSUS_GROWTH_DIVISOR = 8;

} // namespace

Profiler::Profiler()
    : m_calendar(dynamic_cast<const FastCalendarScheduler&>(*m_inner)),
      m_profile(OwnProfile()),
      m_recorder(Recorder::Get())
{
    m_recorder.Add({0, 0, Operation::RESTART});
    if (const std::string time = GetSetting(setting::PENDING_AT); !time.empty())
    {
        m_listAtSeconds = std::stod(time);
    }
}

Profiler::~Profiler()
{
    SaveCounters(m_calendar.GetStatistics());
    m_recorder.Flush();
}

void
Profiler::Insert(const Event& ev)
{
    Probe::Insert(ev);
    m_recorder.Add({ev.key.m_ts, ev.key.m_uid, Operation::INSERT});
    ++m_profile.inserted;
    m_profile.peakPending = std::max(m_profile.peakPending, ++m_pending);
    m_profile.highestUid = std::max(m_profile.highestUid, ev.key.m_uid);
    // ns-3's times are signed, so a time before zero arrives as a huge timestamp.
    if (static_cast<int64_t>(ev.key.m_ts) >= static_cast<int64_t>(m_now))
    {
        ++m_profile.delays[BitWidth(ev.key.m_ts - m_now)];
    }
    else if (m_profile.inThePast++ == 0)
    {
        m_profile.firstInThePastType = TypeOf(ev);
    }
}

bool
Profiler::IsEmpty() const
{
    // Every engine asks this after each event, the last one included.
    StopTiming();
    return m_inner->IsEmpty();
}

Scheduler::Event
Profiler::PeekNext() const
{
    m_recorder.Add({m_now, 0, Operation::PEEK});
    return m_inner->PeekNext();
}

Scheduler::Event
Profiler::RemoveNext()
{
    StopTiming();
    if (!IsDraining())
    {
        ListPendingIfDue();
        if (m_pops >= m_nextCensus)
        {
            TakeCensus();
        }
    }
    else if (!std::exchange(m_picturedAtEnd, true))
    {
        PictureCalendar();
    }
    const Event next = Probe::RemoveNext();
    m_recorder.Add({next.key.m_ts, 0, Operation::POP});
    if (!IsDraining())
    {
        Count(next, TypeOf(next));
    }
    --m_pending;
    return next;
}

void
Profiler::Remove(const Event& ev)
{
    Probe::Remove(ev);
    m_recorder.Add({ev.key.m_ts, ev.key.m_uid, Operation::REMOVE});
    --m_pending;
    ++m_profile.removed;
    ++m_profile.types.items[TypeOf(ev)].removed;
}

size_t
Profiler::TypeOf(const Event& ev)
{
    const std::type_info& type = typeid(*ev.impl);
    // Events of one type come in runs.
    if (&type == m_lastType.first)
    {
        return m_lastType.second;
    }
    const auto [known, isNew] = m_types.try_emplace(&type);
    if (isNew)
    {
        // One type can have several type_info objects. Types past the table's end share its last
        // row.
        auto& types = m_profile.types;
        EventTypeProfile row{};
        row.mangledName.Set(types.count + 1 < types.items.size() ? type.name() : "other types");
        const auto* found = std::find_if(types.begin(), types.end(), [&row](const auto& other) {
            return std::string_view(other.mangledName.Get()) == row.mangledName.Get();
        });
        known->second = static_cast<size_t>(found - types.begin());
        if (found == types.end())
        {
            types.Add(row);
        }
    }
    m_lastType = *known;
    return known->second;
}

void
Profiler::Count(const Event& ev, size_t type)
{
    EventTypeProfile& row = m_profile.types.items[type];
    const uint64_t cancelled = ev.impl->IsCancelled() ? 1 : 0;
    ++row.executed;
    row.cancelled += cancelled;
    m_profile.cancelled += cancelled;
    m_profile.ties += m_pops > 0 && ev.key.m_ts == m_now ? 1 : 0;
    m_profile.pendingSum += static_cast<double>(m_pending);
    m_now = ev.key.m_ts;
    if (m_pops++ % m_timelineStride == 0)
    {
        AddToTimeline();
    }
    if (row.executed <= TIMING_PERIOD || m_dice() % TIMING_PERIOD == 0)
    {
        m_timedType = &row;
        m_timedStart = Clock::now();
    }
}

void
Profiler::StopTiming() const
{
    if (m_timedType != nullptr)
    {
        const unsigned weight = m_timedType->executed <= TIMING_PERIOD ? 1 : TIMING_PERIOD;
        m_timedType->timedSeconds += weight * SecondsSince(m_timedStart);
        m_timedType->timed += weight;
        m_timedType = nullptr;
    }
}

/// The timeline is the last simulation's. When it is full, every second point makes way.
void
Profiler::AddToTimeline()
{
    auto& timeline = m_profile.timeline;
    if (m_pops == 1)
    {
        timeline.count = 0;
    }
    if (timeline.IsFull())
    {
        timeline.count /= 2;
        for (size_t i = 0; i < timeline.count; ++i)
        {
            timeline.items[i] = timeline.items[2 * i];
        }
        m_timelineStride *= 2;
    }
    timeline.Add({m_now, m_pending});
}

void
Profiler::TakeCensus()
{
    const auto start = Clock::now();
    std::unordered_map<size_t, uint64_t> cancelledByType;
    uint64_t cancelled = 0;
    m_calendar.ForEachPending([&](const Event& ev) {
        if (ev.impl->IsCancelled())
        {
            ++cancelled;
            ++cancelledByType[TypeOf(ev)];
        }
    });
    if (cancelled > m_profile.censusCancelled)
    {
        m_profile.censusCancelled = cancelled;
        m_profile.censusPending = m_pending;
        for (size_t type = 0; type < m_profile.types.count; ++type)
        {
            m_profile.types.items[type].cancelledInQueue = cancelledByType[type];
        }
    }

    PictureCalendar();
    const uint64_t paidFor =
        std::min(EVENTS_PER_PENDING_BETWEEN_CENSUSES * m_pending, std::max(m_pops, m_pending / 2));
    m_nextCensus = m_pops + 1 + std::max(paidFor, m_pops / CENSUS_GROWTH_DIVISOR);
    m_profile.overheadSeconds += SecondsSince(start);
}

/// Counts by timestamp, because events move to a resized calendar only as they come due.
void
Profiler::PictureCalendar()
{
    const FastCalendarStatistics statistics = m_calendar.GetStatistics();
    SaveCounters(statistics);
    // Until the calendar is first sized, one bucket holds everything, which shows nothing.
    std::vector<uint32_t> occupancy(statistics.buckets > 1 ? statistics.buckets : 0);
    const unsigned widthBits = BitWidth(statistics.width) - 1;
    uint64_t inBuckets = 0;
    m_calendar.ForEachPending([&](const Event& ev) {
        const uint64_t ahead = (ev.key.m_ts >> widthBits) - (m_now >> widthBits);
        if (ahead < occupancy.size())
        {
            ++occupancy[ahead];
            ++inBuckets;
        }
    });
    // A later picture shows a better tuned calendar, so it wins unless it is much emptier.
    if (CalendarHealth& health = m_profile.health; 2 * inBuckets >= health.mostInBuckets)
    {
        health.mostInBuckets = std::max(health.mostInBuckets, inBuckets);
        health.buckets = statistics.buckets;
        health.width = statistics.width;
        health.occupancy.count = 0;
        for (const uint32_t events : occupancy)
        {
            health.occupancy.Add(events);
        }
    }
}

void
Profiler::SaveCounters(const FastCalendarStatistics& statistics)
{
    m_profile.resizes += statistics.Resizes() - m_saved.Resizes();
    m_profile.widthChanges += statistics.widthChanges - m_saved.widthChanges;
    m_profile.yearWraps += statistics.yearWraps - m_saved.yearWraps;
    m_profile.splits += statistics.splits - m_saved.splits;
    m_saved = statistics;
}

/// Lists the queue as it stands just before the first event at or after the user's time.
void
Profiler::ListPendingIfDue()
{
    if (!m_listAtSeconds || m_profile.pendingListed ||
        static_cast<double>(m_inner->PeekNext().key.m_ts) <
            std::round(*m_listAtSeconds * Seconds(1).GetDouble()))
    {
        return;
    }
    std::set<Event> earliest;
    m_calendar.ForEachPending([&](const Event& ev) {
        earliest.insert(ev);
        if (earliest.size() > m_profile.nextEvents.items.size())
        {
            earliest.erase(std::prev(earliest.end()));
        }
    });
    for (const Event& ev : earliest)
    {
        m_profile.nextEvents.Add({RecordOf(ev), TypeOf(ev), ev.impl->IsCancelled()});
    }
    m_profile.pendingListed = true;
    m_profile.pendingAtTime = m_pending;
}

} // namespace ns3::fastcalendar
