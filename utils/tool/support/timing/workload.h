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

/// Fill the queue, then hold: pop an event and insert one a delay later. Then perhaps drain it.
struct HoldPlan
{
    std::vector<uint64_t> fill;
    std::vector<uint64_t> delays; ///< Used in turn, over and over. A multiple of Meter::BATCH.
    uint64_t warmUpSteps = 0;     ///< If there are any, they and the fill are not timed.
    uint64_t steps = 0;
    bool peek = false;
    uint64_t drainRounds = 0; ///< If there are any, each one fills the queue and empties it.
};

std::unique_ptr<Workload> MakeHold(HoldPlan plan);

/// Each step of the hold removes an event and schedules it again.
struct TimerPlan
{
    /// The event for each step. If empty, events form pairs and each one rearms its partner.
    std::vector<uint32_t> victims;
    /// If not, the clock stands still and the victim is put off by the hold's delay.
    bool pops = false;
    std::vector<uint64_t> timeouts; ///< For each step, from the event popped.
};

std::unique_ptr<Workload> MakeTimers(HoldPlan plan, TimerPlan timers);

/// Throws std::runtime_error if the trace is unusable.
std::unique_ptr<Workload> MakeReplay(const std::filesystem::path& trace);

} // namespace ns3::fastcalendar

#endif
