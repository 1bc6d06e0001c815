// SPDX-License-Identifier: GPL-2.0-only

#ifndef FAST_CALENDAR_HOLD_H
#define FAST_CALENDAR_HOLD_H

#include "../support/timing/workload.h"

namespace ns3::fastcalendar
{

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

} // namespace ns3::fastcalendar

#endif
