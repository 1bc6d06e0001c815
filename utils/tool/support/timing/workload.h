// SPDX-License-Identifier: GPL-2.0-only

#ifndef FAST_CALENDAR_WORKLOAD_H
#define FAST_CALENDAR_WORKLOAD_H

#include "meter.h"

#include "ns3/scheduler.h"

#include <filesystem>
#include <functional>
#include <memory>
#include <vector>

namespace ns3::fastcalendar
{

using SchedulerMaker = std::function<Ptr<Scheduler>()>;

/// A sequence of calls with every random number drawn, ready to be timed.
class Workload
{
  public:
    virtual ~Workload() = default;

    /// Returns false if the meter cut it off.
    virtual bool Run(const SchedulerMaker& make, Meter& meter) const = 0;

    /// The same events through Simulator, whose scheduler is set. Only if `suitsSimulator`.
    virtual bool RunInSimulator(Meter& /* meter */) const
    {
        return false;
    }

    uint64_t peakPending = 0;
    bool peeks = false;
    bool removes = false;
    bool goesBack = false; ///< It inserts before the last event popped.
    bool suitsSimulator = false;
};

/// Throws std::runtime_error if the trace is unusable.
std::unique_ptr<Workload> MakeReplay(const std::filesystem::path& trace);

} // namespace ns3::fastcalendar

#endif
