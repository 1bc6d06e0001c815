// SPDX-License-Identifier: GPL-2.0-only

#ifndef FAST_CALENDAR_SCRIPT_H
#define FAST_CALENDAR_SCRIPT_H

#include "../support/timing/player.h"

namespace ns3::fastcalendar
{

/// Writes down a load call by call, for the loads that are more than a hold. A scheduler follows
/// along, so that the writer learns which event each pop returns.
class Script
{
  public:
    /// An event's context is the writer's own tag for it.
    using Key = Scheduler::EventKey;

    Script();

    Key Insert(uint64_t ts, uint32_t tag = 0);
    Key Pop();
    void Remove(const Key& key);

    /// The calls so far only set the scene.
    void StartTiming();

    /// The timestamp of the last pop.
    uint64_t Now() const
    {
        return m_now;
    }

    uint64_t Pending() const
    {
        return m_pending;
    }

    uint64_t TimedCalls() const
    {
        return m_calls.size();
    }

    /// Ends the script. What is left is popped, untimed, so that the checksum covers it.
    std::unique_ptr<Workload> Finish();

  private:
    Ptr<Scheduler> m_queue;
    std::vector<Operation> m_setUp;
    std::vector<Operation> m_calls;
    uint64_t m_now = 0;
    uint64_t m_pending = 0;
    uint64_t m_peakPending = 0;
    uint32_t m_uid = 0;
    bool m_removes = false;
};

} // namespace ns3::fastcalendar

#endif
