// SPDX-License-Identifier: GPL-2.0-only

#ifndef FAST_CALENDAR_PLAYER_H
#define FAST_CALENDAR_PLAYER_H

#include "../../../probe/trace/trace.h"
#include "workload.h"

namespace ns3::fastcalendar
{

/// Makes a list of calls on a scheduler.
class Player
{
  public:
    Player(const SchedulerMaker& make, Meter& meter)
        : m_make(make),
          m_meter(meter),
          m_queue(make())
    {
    }

    Player(const Player&) = delete;
    Player& operator=(const Player&) = delete;

    /// The process is about to end, and taking a large queue apart could outlast the run.
    ~Player()
    {
        m_queue->Ref();
    }

    /// Returns false when time is up.
    bool Play(const std::vector<Operation>& operations);

  private:
    size_t Apply(const Operation* operation, size_t count);

    const SchedulerMaker& m_make;
    Meter& m_meter;
    Ptr<Scheduler> m_queue;
    uint64_t m_checksum = 0;
};

} // namespace ns3::fastcalendar

#endif
