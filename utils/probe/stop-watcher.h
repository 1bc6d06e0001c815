// SPDX-License-Identifier: GPL-2.0-only

#ifndef FAST_CALENDAR_STOP_WATCHER_H
#define FAST_CALENDAR_STOP_WATCHER_H

#include "callee.h"

#include "ns3/scheduler.h"
#include "ns3/simulator.h"

#include <set>

namespace ns3::fastcalendar
{

/// Finds the events of Simulator::Stop in one queue, for two comparisons an event.
class StopWatcher
{
  public:
    void Inserted(const Scheduler::Event& ev)
    {
        // One type can have several type_info objects, but comparing names is too slow for a run.
        const std::type_info& type = typeid(*ev.impl);
        if ((&type == m_type || (m_settingUp && type == *m_type)) &&
            CalleeFinder::FreeFunctionOf(*ev.impl) == reinterpret_cast<uintptr_t>(STOP))
        {
            m_type = &type;
            m_hasNews = true;
            m_stops.insert(ev);
            m_first = std::min(m_first, ev.key.m_ts);
        }
    }

    /// Call for each event that is popped or removed.
    void Left(const Scheduler::Event& ev)
    {
        if (ev.key.m_ts >= m_first && m_stops.erase(ev) > 0)
        {
            m_first = m_stops.empty() ? UINT64_MAX : m_stops.begin()->key.m_ts;
        }
    }

    /// One has come since the last call of Earliest.
    bool HasNews() const
    {
        return m_hasNews;
    }

    /// The timestamp of the first that is not cancelled, or 0. Call it once the run has begun.
    uint64_t Earliest()
    {
        m_settingUp = false;
        m_hasNews = false;
        while (!m_stops.empty() && m_stops.begin()->impl->IsCancelled())
        {
            Left(Scheduler::Event(*m_stops.begin()));
        }
        return m_stops.empty() ? 0 : m_first;
    }

  private:
    static constexpr void (*STOP)() = &Simulator::Stop;

    static const std::type_info* TypeOfStop()
    {
        const Ptr<EventImpl> owner(MakeEvent(STOP), false);
        const EventImpl& event = *owner;
        return &typeid(event);
    }

    const std::type_info* m_type = TypeOfStop();
    uint64_t m_first = UINT64_MAX;
    bool m_hasNews = false;
    bool m_settingUp = true;
    std::set<Scheduler::Event> m_stops;
};

} // namespace ns3::fastcalendar

#endif
