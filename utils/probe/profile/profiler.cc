// SPDX-License-Identifier: GPL-2.0-only

#include "profiler.h"

#include "../../../model/queue/storage/bits.h"
#include "../protocol.h"
#include "../resolution.h"
#include "census.h"

#include <algorithm>
#include <cmath>
#include <utility>

namespace ns3::fastcalendar
{
namespace
{

/// A census looks at every pending event, so the next waits for several times as many to run.
constexpr uint64_t EVENTS_PER_PENDING_BETWEEN_CENSUSES = 4;
/// And for the run to grow by this part, which keeps the number of censuses logarithmic.
constexpr uint64_t CENSUS_GROWTH_DIVISOR = 8;
/// Models pass a packet through a few zero delays. A loop that doubles is slow to get further.
constexpr uint64_t GENERATIONS_OF_A_CHAIN = 20;

/// Set only while there are several queues.
thread_local Profiler* t_lastToPop = nullptr;

} // namespace

/// Does a slow job of our own, which no event must be charged for.
template <typename Job>
void
Profiler::OffTheClock(Job job)
{
    const int programsError = errno;
    const uint64_t start = Ticks();
    job();
    const uint64_t spent = Ticks() - start;
    m_mark += spent;
    m_profile.overheadTicks += spent;
    errno = programsError;
}

Profiler::Profiler()
    : m_calendar(dynamic_cast<const FastCalendarScheduler&>(*m_inner)),
      m_ledger(Ledger::Get()),
      m_profile(m_ledger.profile)
{
    const auto lock = m_ledger.Lock();
    m_ledger.AddQueue(this);
    if (const std::string time = GetSetting(setting::PENDING_AT); !time.empty())
    {
        m_listAtSeconds = std::stod(time);
    }
}

Profiler::~Profiler()
{
    Finish();
    const auto lock = m_ledger.Lock();
    SaveCounters();
    m_ledger.DropQueue(this);
}

void
Profiler::Insert(const Event& ev)
{
    const auto lock = m_ledger.Lock();
    OfferQueue();
    Record(Operation::INSERT, ev.key);
    Probe::Insert(ev);
    const uint32_t type = m_ledger.TypeOf(*ev.impl);
    m_recent[ev.key.m_uid % m_recent.size()] = {ev.impl, type};
    ChangePending(type, 1);
    m_highestUid = std::max<uint64_t>(m_highestUid, ev.key.m_uid);
    m_profile.highestUid = std::max(m_profile.highestUid, m_highestUid);
    if (m_ledger.Queues().size() > 1 && TakeBackPop(ev))
    {
        return;
    }
    ++m_profile.inserted;
    // ns-3's times are signed, so a time before zero arrives as a huge timestamp.
    const uint64_t now = m_current.key.m_ts;
    if (static_cast<int64_t>(ev.key.m_ts) >= static_cast<int64_t>(now))
    {
        ++m_profile.delays[BitWidth(ev.key.m_ts - now)];
    }
    else if (m_profile.inThePast++ == 0)
    {
        m_profile.firstInThePastType = type;
    }
}

bool
Profiler::IsEmpty() const
{
    // Every engine asks this after each event. But so does Simulator::IsFinished from inside one,
    // which is deeper in the stack than the pop was.
    if (m_running == nullptr ||
        std::greater_equal<const void*>()(__builtin_frame_address(0), m_popFrame))
    {
        Self().m_markIsFresh = m_running != nullptr;
        Self().Finish();
    }
    return m_inner->IsEmpty();
}

Scheduler::Event
Profiler::PeekNext() const
{
    // An engine that peeks may then wait, for the wall clock or for its peers.
    Self().m_markIsFresh = false;
    Self().Finish();
    const auto lock = m_ledger.Lock();
    Self().Record(Operation::PEEK, m_current.key);
    return m_inner->PeekNext();
}

Scheduler::Event
Profiler::RemoveNext()
{
    Finish();
    const auto lock = m_ledger.Lock();
    m_popFrame = __builtin_frame_address(0);
    const bool runs = !IsDraining();
    if (runs ? m_pops >= m_nextCensus || m_ledger.IsPointDue() || IsListingDue() : !m_picturedAtEnd)
    {
        OffTheClock([this] { LookAround(); });
    }
    OfferQueue();
    const Event next = Probe::RemoveNext();
    Record(Operation::POP, next.key);
    EventTypeProfile& type = ChangePending(TypeOfPending(next), -1);
    if (runs)
    {
        Start(next, type);
    }
    return next;
}

void
Profiler::Remove(const Event& ev)
{
    const auto lock = m_ledger.Lock();
    OfferQueue();
    Record(Operation::REMOVE, ev.key);
    Probe::Remove(ev);
    ++m_profile.removed;
    ++ChangePending(TypeOfPending(ev), -1).removed;
}

inline void
Profiler::Start(const Event& ev, EventTypeProfile& type)
{
    if (m_ledger.Queues().size() > 1)
    {
        t_lastToPop = this;
        // The wait for the lock is no part of the event.
        m_markIsFresh = false;
    }
    m_mark = std::exchange(m_markIsFresh, false) ? m_mark : Ticks();
    m_current = ev;
    m_cancelled = ev.impl->IsCancelled();
    m_pendingAtPop = m_profile.pending + 1;
    m_running = &type;
    type.startedAt = m_mark;
    type.startedTs = ev.key.m_ts;
    ++type.running;
    ++m_profile.running;
    ++m_pops;
    if (ev.key.m_ts != m_instant.ts)
    {
        if (m_instant.generations >= GENERATIONS_OF_A_CHAIN)
        {
            m_profile.chain = {};
        }
        m_instant = {ev.key.m_ts, {}, 0, m_highestUid};
    }
    else if (ev.key.m_uid > m_instant.generationEnd)
    {
        ++m_instant.generations;
        m_instant.generationEnd = m_highestUid;
    }
}

void
Profiler::Finish()
{
    if (m_running == nullptr)
    {
        return;
    }
    const uint64_t start = std::exchange(m_mark, Ticks());
    // The clocks of two cores may differ by a little.
    const uint64_t ticks = m_mark - std::min(start, m_mark);
    const auto lock = m_ledger.Lock();
    EventTypeProfile& type = *std::exchange(m_running, nullptr);
    if (m_profile.work.events == 0)
    {
        m_profile.firstEventAt = start;
    }
    m_profile.ties += m_instant.work.events > 0 ? 1 : 0;
    for (Work* work : {&type.work, &m_profile.work, &m_instant.work})
    {
        ++work->events;
        work->ticks += ticks;
    }
    --type.running;
    type.longestTicks = std::max(type.longestTicks, ticks);
    type.lastTurn = m_profile.work.events;
    type.cancelled += m_cancelled ? 1 : 0;

    --m_profile.running;
    m_profile.cancelled += m_cancelled ? 1 : 0;
    m_profile.pendingSum += static_cast<double>(m_pendingAtPop);
    m_profile.now = m_current.key.m_ts;
    m_profile.lastEventAt = m_mark;
    m_profile.severalQueues |= m_ledger.Queues().size() > 1;
    if (m_instant.generations >= GENERATIONS_OF_A_CHAIN)
    {
        m_profile.chain = {m_instant.ts, m_instant.work};
    }
}

/// True if this thread has just popped the event from another queue, which then did not run it.
bool
Profiler::TakeBackPop(const Event& ev)
{
    Profiler* const from = std::exchange(t_lastToPop, nullptr);
    if (from == this || m_ledger.Queues().count(from) == 0 || from->m_running == nullptr ||
        from->m_current.impl != ev.impl)
    {
        return false;
    }
    --std::exchange(from->m_running, nullptr)->running;
    --m_profile.running;
    from->m_current = {};
    from->m_instant = {};
    return true;
}

inline uint32_t
Profiler::TypeOfPending(const Event& ev)
{
    const Recent& recent = m_recent[ev.key.m_uid % m_recent.size()];
    return recent.event == ev.impl ? recent.type : m_ledger.TypeOf(*ev.impl);
}

inline EventTypeProfile&
Profiler::ChangePending(uint32_t number, int change)
{
    EventTypeProfile& type = m_profile.types.items[number];
    type.pendingAtPeak = type.PendingAtPeak(m_profile.peakPending);
    type.peakSeen = m_profile.peakPending;
    type.pending += change;
    m_profile.pending += change;
    if (m_profile.pending > m_profile.peakPending)
    {
        m_profile.peakPending = m_profile.pending;
        m_profile.peakAt = m_current.key.m_ts;
    }
    return type;
}

inline void
Profiler::Record(Operation::Kind kind, const EventKey& key)
{
    Recorder& recorder = *m_ledger.recorder;
    if (recorder.Follows(&m_calendar) && recorder.Add(kind, key.m_ts, key.m_uid))
    {
        OffTheClock([&recorder] { recorder.Flush(); });
    }
}

/// A queue that is alone is traced from where it stands: new, handed its events, or just forked.
inline void
Profiler::OfferQueue()
{
    if (m_ledger.recorder->WantsAQueue() && m_ledger.Queues().size() == 1)
    {
        OffTheClock([this] { m_ledger.recorder->Follow(m_calendar); });
    }
}

/// Each queue is listed as it stands just before its first event at or after the user's time.
inline bool
Profiler::IsListingDue() const
{
    return m_listAtSeconds && !m_ledger.MayBeMoving() &&
           static_cast<double>(m_inner->PeekNext().key.m_ts) >=
               std::round(*m_listAtSeconds * StepsPerSecond());
}

/// The rare work before a pop.
void
Profiler::LookAround()
{
    if (IsDraining())
    {
        m_picturedAtEnd = true;
        PictureCalendar(m_calendar, m_current.key.m_ts, m_profile.health);
        return;
    }
    if (m_ledger.IsPointDue())
    {
        m_ledger.AddPoint();
    }
    if (IsListingDue())
    {
        m_listAtSeconds.reset();
        if (!m_profile.pendingListed || m_ledger.Queues().size() > 1)
        {
            ListPending(m_calendar, m_ledger);
        }
    }
    if (m_pops >= m_nextCensus)
    {
        CountCancelled(m_calendar, m_ledger);
        PictureCalendar(m_calendar, m_current.key.m_ts, m_profile.health);
        SaveCounters();
        const uint64_t paidFor = std::min(EVENTS_PER_PENDING_BETWEEN_CENSUSES * Pending(),
                                          std::max(m_pops, Pending() / 2));
        m_nextCensus = m_pops + 1 + std::max(paidFor, m_pops / CENSUS_GROWTH_DIVISOR);
    }
}

void
Profiler::SaveCounters()
{
    const FastCalendarStatistics statistics = m_calendar.GetStatistics();
    CalendarHealth& health = m_profile.health;
    health.resizes += statistics.Resizes() - m_saved.Resizes();
    health.widthChanges += statistics.widthChanges - m_saved.widthChanges;
    health.yearWraps += statistics.yearWraps - m_saved.yearWraps;
    health.splits += statistics.splits - m_saved.splits;
    m_saved = statistics;
}

} // namespace ns3::fastcalendar
