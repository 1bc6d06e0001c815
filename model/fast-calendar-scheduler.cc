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
using fastcalendar::Uid;

/// Uids may arrive out of order, but only a wrap takes them from above the second to below the
/// first.
constexpr Uid NEAR_THE_BOTTOM = 0xFFFF;
constexpr Uid NEAR_THE_TOP = fastcalendar::LAST_UID - NEAR_THE_BOTTOM;

__attribute__((noinline)) void
StopForAbsent(const Scheduler::Event& ev)
{
    NS_FATAL_ERROR("FastCalendarScheduler: Remove of an event that is not queued (timestamp "
                   << ev.key.m_ts << ", uid " << ev.key.m_uid << ")");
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
    : m_queue(new fastcalendar::Queue),
      m_watchFromUid(NEAR_THE_TOP)
{
}

FastCalendarScheduler::~FastCalendarScheduler() = default;

void
FastCalendarScheduler::Insert(const Event& ev)
{
    FAST_CALENDAR_LIKELY(ev.key.m_uid < m_watchFromUid) ? m_queue->Insert(ev) : WatchAndInsert(ev);
}

__attribute__((noinline)) void
FastCalendarScheduler::WatchAndInsert(const Event& ev)
{
    const Uid uid = ev.key.m_uid;
    if (m_watchFromUid == 0 && uid <= NEAR_THE_BOTTOM && !m_warnedOfUidWrap)
    {
        m_warnedOfUidWrap = true;
        std::cerr << "FastCalendarScheduler: warning: ns-3's " << fastcalendar::UID_BITS
                  << "-bit event uids have wrapped. From "
                     "here on, under every scheduler, an event can run before an older one of the "
                     "same time, and the event with uid 2 cannot be cancelled.\n";
    }
    m_watchFromUid = uid >= NEAR_THE_TOP ? 0 : NEAR_THE_TOP;
    m_queue->Insert(ev);
}

bool
FastCalendarScheduler::IsEmpty() const
{
    return m_queue->Empty();
}

Scheduler::Event
FastCalendarScheduler::PeekNext() const
{
    return ToEvent(m_queue->Peek());
}

Scheduler::Event
FastCalendarScheduler::RemoveNext()
{
    return m_queue->Pop();
}

void
FastCalendarScheduler::Remove(const Event& ev)
{
    if (!FAST_CALENDAR_LIKELY(m_queue->Remove({ev.key.m_ts, ev.key.m_uid})))
    {
        StopForAbsent(ev);
    }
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
