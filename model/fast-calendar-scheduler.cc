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

/// Uids may arrive out of order, but only a wrap takes them from the very top to the very bottom.
constexpr int64_t UID_WRAP_DROP = 0xFFFF0000;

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

bool
IsUidWrap(uint32_t previous, uint32_t uid)
{
    return int64_t{previous} - uid >= UID_WRAP_DROP;
}

/// Registers the type too. This file holds it because every use of the class links this file.
const bool SELECTION_ENABLED __attribute__((unused)) =
    fastcalendar::EnableSelection(FastCalendarScheduler::GetTypeId());

} // namespace

NS_OBJECT_ENSURE_REGISTERED(FastCalendarScheduler);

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
    : m_queue(new fastcalendar::Queue)
{
}

FastCalendarScheduler::~FastCalendarScheduler() = default;

void
FastCalendarScheduler::Insert(const Event& ev)
{
    const Entry entry = ToEntry(ev);
    if (FAST_CALENDAR_LIKELY(!IsUidWrap(m_lastUid, entry.uid) && m_queue->TryInsert(entry)))
    {
        m_lastUid = entry.uid;
        return;
    }
    InsertSlowly(ev);
}

__attribute__((noinline)) void
FastCalendarScheduler::InsertSlowly(const Event& ev)
{
    if (IsUidWrap(m_lastUid, ev.key.m_uid) && !m_warnedOfUidWrap)
    {
        m_warnedOfUidWrap = true;
        std::cerr << "FastCalendarScheduler: warning: ns-3's 32-bit event uids have wrapped. From "
                     "here on, under every scheduler, an event can run before an older one of the "
                     "same time, and the event with uid 2 cannot be cancelled.\n";
    }
    m_lastUid = ev.key.m_uid;
    m_queue->InsertSlowly(ToEntry(ev));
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
    return ToEvent(m_queue->Peek());
}

Scheduler::Event
FastCalendarScheduler::RemoveNext()
{
    const Entry* next = m_queue->TryPop();
    return FAST_CALENDAR_LIKELY(next != nullptr) ? ToEvent(*next) : RemoveNextSlowly();
}

__attribute__((noinline)) Scheduler::Event
FastCalendarScheduler::RemoveNextSlowly()
{
    NS_ABORT_MSG_IF(m_queue->Empty(), "FastCalendarScheduler: RemoveNext on an empty queue");
    return ToEvent(m_queue->Pop());
}

void
FastCalendarScheduler::Remove(const Event& ev)
{
    const bool removed = m_queue->Remove({ev.key.m_ts, ev.key.m_uid});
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
