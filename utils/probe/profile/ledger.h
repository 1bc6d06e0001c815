// SPDX-License-Identifier: GPL-2.0-only

#ifndef FAST_CALENDAR_LEDGER_H
#define FAST_CALENDAR_LEDGER_H

#include "../callee.h"
#include "profile-file.h"
#include "recorder.h"

#include <mutex>
#include <optional>
#include <set>

#if __has_include(<sys/single_threaded.h>)
#include <sys/single_threaded.h>
#endif

namespace ns3::fastcalendar
{

/// What all the profilers of a process share. Use it only while you hold its Lock.
class Ledger
{
  public:
    static Ledger& Get();

    /// Costs nothing in a process that has one thread.
    [[nodiscard]] std::unique_lock<std::mutex> Lock()
    {
#if __has_include(<sys/single_threaded.h>)
        if (__libc_single_threaded != 0)
        {
            return {};
        }
#endif
        return std::unique_lock(m_mutex);
    }

    uint32_t TypeOf(const EventImpl& event)
    {
        const Callee callee = m_finder.Of(event);
        return m_types.Get(reinterpret_cast<uintptr_t>(callee.type), callee.function,
                           [this, callee] { return AddType(callee); });
    }

    void AddQueue(const void* queue);
    void DropQueue(const void* queue);

    const std::set<const void*>& Queues() const
    {
        return m_queues;
    }

    /// No event has run since a queue was added beside another, so pops may only be moving events.
    bool MayBeMoving() const
    {
        return m_queues.size() > 1 && profile.work.events == m_eventsAtNewQueue;
    }

    bool IsPointDue() const
    {
        return profile.work.ticks >= m_nextPoint;
    }

    /// Adds the present moment to the timeline. The first point also publishes the profile.
    void AddPoint();

  private:
    ProfileFile m_file;

  public:
    Profile& profile = m_file.Get();
    std::optional<Recorder> recorder;

  private:
    Ledger();
    uint32_t AddType(const Callee& callee);
    void ThinTimeline();
    void ReadCpuTime();
    void InChild();
    void AtExit();

    std::mutex m_mutex;
    CalleeFinder m_finder;
    Memo<uint32_t> m_types;
    std::set<const void*> m_queues;
    uint64_t m_eventsAtNewQueue = 0;
    bool m_published = false;
    bool m_newSimulation = false;
    uint64_t m_nextPoint = 0;
    uint64_t m_pointSpacing = 0;
    uint64_t m_nextSlowPoint = 0;
    uint64_t m_residentBytes = 0;
    double m_parentsCpuSeconds = 0;
};

} // namespace ns3::fastcalendar

#endif
