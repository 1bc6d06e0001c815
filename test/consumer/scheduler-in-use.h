// SPDX-License-Identifier: GPL-2.0-only

#ifndef FAST_CALENDAR_SCHEDULER_IN_USE_H
#define FAST_CALENDAR_SCHEDULER_IN_USE_H

#include "ns3/default-simulator-impl.h"
#include "ns3/scheduler.h"
#include "ns3/simulator.h"

// SchedulerType proves nothing, so this reads the simulator's private pointer to its scheduler.
using SchedulerMember = ns3::Ptr<ns3::Scheduler> ns3::DefaultSimulatorImpl::*;

SchedulerMember SchedulerOfSimulator();

template <SchedulerMember MEMBER>
struct SchedulerAccess
{
    friend SchedulerMember SchedulerOfSimulator()
    {
        return MEMBER;
    }
};

template struct SchedulerAccess<&ns3::DefaultSimulatorImpl::m_events>;

inline std::string
SchedulerInUse()
{
    const auto simulator =
        ns3::DynamicCast<ns3::DefaultSimulatorImpl>(ns3::Simulator::GetImplementation());
    return ((*simulator).*SchedulerOfSimulator())->GetInstanceTypeId().GetName();
}

#endif
