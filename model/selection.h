// SPDX-License-Identifier: GPL-2.0-only

#ifndef FAST_CALENDAR_SELECTION_H
#define FAST_CALENDAR_SELECTION_H

#include "ns3/type-id.h"

// Makes the global SchedulerType take effect. On its own, ns-3 reads NS_GLOBAL_VALUE before a
// plugin's type exists, and reads the global only once, when it makes the simulator.
namespace ns3
{
namespace fastcalendar
{

/// Makes `type` the value of SchedulerType, now and after every Config::Reset().
void SetInitialScheduler(const TypeId& type);

/// Unlike every call of Simulator, this never makes one, which would fix its implementation type.
bool SimulatorExists();

/// Moves the pending events to a new scheduler of this type, if a simulator exists.
void TakeOverSimulator(const TypeId& type);

/// To be called as the library loads. Returns false, and does nothing, if ns-3 has not made the
/// global yet: that happens in a static program that links this module before the core.
bool EnableSelection(const TypeId& ours);

} // namespace fastcalendar
} // namespace ns3

#endif
