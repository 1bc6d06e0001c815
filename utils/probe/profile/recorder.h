// SPDX-License-Identifier: GPL-2.0-only

#ifndef FAST_CALENDAR_RECORDER_H
#define FAST_CALENDAR_RECORDER_H

#include "../trace/trace.h"
#include "profile-data.h"

#include "ns3/fast-calendar-scheduler.h"

namespace ns3::fastcalendar
{

/// Records the process's scheduler calls, across its simulations, in a new trace. Unless the user
/// keeps the trace, it records only windows of the run, each from the events then pending.
class Recorder
{
  public:
    explicit Recorder(Profile& profile);

    /// A trace follows one queue at a time.
    bool Follows(const void* queue) const
    {
        return m_queue == queue;
    }

    bool WantsAQueue() const
    {
        return m_profile.inserted >= m_resumeAt && m_queue == nullptr;
    }

    /// Starts anew, with the events that the queue holds.
    void Follow(const FastCalendarScheduler& queue);

    void LetGo()
    {
        m_queue = nullptr;
    }

    /// Returns true when it wants a Flush.
    bool Add(Operation::Kind kind, uint64_t ts, uint64_t uid)
    {
        if (uid > UINT32_MAX)
        {
            // A trace cannot hold it.
            Flush();
            PauseUntil(NEVER);
        }
        return m_queue != nullptr && m_writer.Add({ts, static_cast<uint32_t>(uid), kind});
    }

    void Flush();

  private:
    static constexpr uint64_t NEVER = UINT64_MAX;

    void Write();
    void PauseUntil(uint64_t inserted);

    Profile& m_profile;
    bool m_whole;
    TraceWriter m_writer;
    const void* m_queue = nullptr;
    // These count inserts.
    uint64_t m_resumeAt = 0;
    uint64_t m_inEarlierWindows = 0;
    uint64_t m_windowStart;
};

} // namespace ns3::fastcalendar

#endif
