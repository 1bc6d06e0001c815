// SPDX-License-Identifier: GPL-2.0-only

#ifndef FAST_CALENDAR_SCRIPTED_LOADS_H
#define FAST_CALENDAR_SCRIPTED_LOADS_H

#include "../support/timing/workload.h"
#include "delays.h"

namespace ns3::fastcalendar
{

/// Each step removes a random timer and schedules it again. With `pops`, an event runs first.
std::unique_ptr<Workload> RandomTimers(uint64_t size, Random& random, bool pops);
/// Each flow has an acknowledgement due within a second, which puts off its 3 s timeout.
std::unique_ptr<Workload> Retransmissions(uint64_t size, Random& random);
/// Again and again: arm `size` timeouts, run one event, and remove them all.
std::unique_ptr<Workload> Timeouts(uint64_t size, Random& random);
/// Waves of `size` timers, of which 96% are removed and the rest run.
std::unique_ptr<Workload> Waves(uint64_t size, Random& random);
/// Events are inserted in order, the middle one is removed, and the rest run.
std::unique_ptr<Workload> InOrder(uint64_t size, Random& random);
/// `size` timers of 1 to 4 s. Each that runs sends a broadcast, which 300 nodes hear within 5 us.
std::unique_ptr<Workload> Broadcasts(uint64_t size, Random& random);

} // namespace ns3::fastcalendar

#endif
