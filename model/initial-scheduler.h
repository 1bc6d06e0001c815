// SPDX-License-Identifier: GPL-2.0-only

#ifndef FAST_CALENDAR_INITIAL_SCHEDULER_H
#define FAST_CALENDAR_INITIAL_SCHEDULER_H

#include "ns3/type-id.h"

namespace ns3
{
namespace fastcalendar
{

/// Makes `type` the value of SchedulerType, now and after every Config::Reset().
/// Returns false if ns-3 has not made that global yet, as can happen in a static build.
bool SetInitialScheduler(const TypeId& type);

/// ns-3 reads NS_GLOBAL_VALUE before a plugin's type exists, and ignores the name silently.
/// This reads it again. If the global does not exist yet, it will find the type by itself.
bool SelectIfEnvironmentNames(const TypeId& type);

} // namespace fastcalendar
} // namespace ns3

#endif
