// SPDX-License-Identifier: GPL-2.0-only

#include "fast-calendar-scheduler.h"

#include "queue/queue.h"
#include "selection.h"
#include "version.h"

#include "ns3/abort.h"

#include <iostream>

namespace ns3
{
namespace
{

using fastcalendar::Entry;
using fastcalendar::Mode;
using fastcalendar::Uid;

/// Uids may arrive out of order, but only a wrap takes them from above the second to below the
/// first.
constexpr Uid NEAR_THE_BOTTOM = 0xFFFF;
constexpr Uid NEAR_THE_TOP = fastcalendar::LAST_UID - NEAR_THE_BOTTOM;

/// The caller has only just stored these fields, one by one. A load that spans two stores waits for
/// both to reach the cache, which costs more than the insert; volatile keeps the loads apart.
Entry
ToEntry(const volatile Scheduler::Event& ev)
{
    return {ev.impl, ev.key.m_ts, ev.key.m_uid, ev.key.m_context};
}

Scheduler::Event
ToEvent(const Entry& entry)
{
    return {static_cast<EventImpl*>(entry.payload), {entry.ts, entry.uid, entry.context}};
}

/// The failure may come while events are being moved, so a caller must not catch it and go on.
template <typename Call>
auto
StopIfMemoryRunsOut(const fastcalendar::Queue& queue, Call call) -> decltype(call())
{
    try
    {
        return call();
    }
    catch (const std::bad_alloc&)
    {
        NS_FATAL_ERROR("FastCalendarScheduler: out of memory, with " << queue.Size()
                                                                     << " events pending");
    }
}

/// Registers the type too. This file holds it because every use of the class links this file.
const bool SELECTION_ENABLED __attribute__((unused)) =
    fastcalendar::EnableSelection(FastCalendarScheduler::GetTypeId());

} // namespace

NS_OBJECT_ENSURE_REGISTERED(FastCalendarScheduler);

/// Quick code for one mode of the queue, which leaves to a slow function what it cannot finish.
template <Mode MODE>
struct FastCalendarScheduler::InMode
{
    static void Insert(FastCalendarScheduler& self, const Event& ev)
    {
        const Entry entry = ToEntry(ev);
        if (!FAST_CALENDAR_LIKELY(entry.uid < self.m_slowFromUid &&
                                  self.m_queue->TryInsert<MODE>(entry)))
        {
            self.InsertSlowly(ev);
        }
    }

    static Event RemoveNext(FastCalendarScheduler& self)
    {
        const Entry* const next = self.m_queue->TryPop<MODE>();
        return FAST_CALENDAR_LIKELY(next != nullptr) ? ToEvent(*next) : self.RemoveNextSlowly();
    }

    /// Inlined beside the array's code, this would make that save registers too.
    __attribute__((noinline)) static void InsertApart(FastCalendarScheduler& self, const Event& ev)
    {
        Insert(self, ev);
    }
};

TypeId
FastCalendarScheduler::GetTypeId()
{
    static const TypeId tid = TypeId("ns3::FastCalendarScheduler")
                                  .SetParent<CalendarScheduler>()
                                  .SetGroupName("FastCalendar")
                                  .AddConstructor<FastCalendarScheduler>();
    return tid;
}

std::string
FastCalendarScheduler::GetVersion()
{
    return FAST_CALENDAR_VERSION;
}

FastCalendarScheduler::FastCalendarScheduler()
    : m_queue(new fastcalendar::Queue),
      m_slowFromUid(NEAR_THE_TOP)
{
}

FastCalendarScheduler::~FastCalendarScheduler() = default;

void
FastCalendarScheduler::Insert(const Event& ev)
{
    const Mode mode = m_queue->GetMode();
    if (FAST_CALENDAR_LIKELY(mode == Mode::ARRAY))
    {
        return InMode<Mode::ARRAY>::Insert(*this, ev);
    }
    mode == Mode::WHEEL ? InMode<Mode::WHEEL>::InsertApart(*this, ev)
                        : InMode<Mode::LISTS>::InsertApart(*this, ev);
}

__attribute__((noinline)) void
FastCalendarScheduler::InsertSlowly(const Event& ev)
{
    const Uid uid = ev.key.m_uid;
    if (m_slowFromUid == 0 && uid <= NEAR_THE_BOTTOM && !m_warnedOfUidWrap)
    {
        m_warnedOfUidWrap = true;
        std::cerr << "FastCalendarScheduler: warning: ns-3's " << fastcalendar::UID_BITS
                  << "-bit event uids have wrapped. From "
                     "here on, under every scheduler, an event can run before an older one of the "
                     "same time, and the event with uid 2 cannot be cancelled.\n";
    }
    m_slowFromUid = uid >= NEAR_THE_TOP ? 0 : NEAR_THE_TOP;
    StopIfMemoryRunsOut(*m_queue, [&] { m_queue->Insert(ToEntry(ev)); });
}

bool
FastCalendarScheduler::IsEmpty() const
{
    return m_queue->Empty();
}

Scheduler::Event
FastCalendarScheduler::PeekNext() const
{
    NS_ABORT_MSG_IF(m_queue->Empty(), "FastCalendarScheduler: PeekNext on an empty queue");
    return StopIfMemoryRunsOut(*m_queue, [this] { return ToEvent(m_queue->Peek()); });
}

Scheduler::Event
FastCalendarScheduler::RemoveNext()
{
    const Mode mode = m_queue->GetMode();
    if (FAST_CALENDAR_LIKELY(mode == Mode::ARRAY))
    {
        return InMode<Mode::ARRAY>::RemoveNext(*this);
    }
    return mode == Mode::WHEEL ? InMode<Mode::WHEEL>::RemoveNext(*this)
                               : InMode<Mode::LISTS>::RemoveNext(*this);
}

__attribute__((noinline)) Scheduler::Event
FastCalendarScheduler::RemoveNextSlowly()
{
    NS_ABORT_MSG_IF(m_queue->Empty(), "FastCalendarScheduler: RemoveNext on an empty queue");
    return StopIfMemoryRunsOut(*m_queue, [this] { return ToEvent(m_queue->Pop()); });
}

void
FastCalendarScheduler::Remove(const Event& ev)
{
    const bool removed = StopIfMemoryRunsOut(*m_queue, [&] {
        return m_queue->Remove({ev.key.m_ts, ev.key.m_uid});
    });
    NS_ABORT_MSG_UNLESS(removed,
                        "FastCalendarScheduler: Remove of an event that is not queued (timestamp "
                            << ev.key.m_ts << ", uid " << ev.key.m_uid << ")");
}

FastCalendarStatistics
FastCalendarScheduler::GetStatistics() const
{
    return m_queue->GetStatistics();
}

void
FastCalendarScheduler::ForEachPending(const std::function<void(const Event&)>& visit) const
{
    m_queue->ForEach([&visit](const Entry& entry) { visit(ToEvent(entry)); });
}

} // namespace ns3
