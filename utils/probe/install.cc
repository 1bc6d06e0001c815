// SPDX-License-Identifier: GPL-2.0-only

// Puts the probe in the scheduler's place, as soon as the loader opens the probe library.

#include "install.h"

#include "../../model/selection.h"
#include "evidence-file.h"
#include "lockstep.h"
#include "profile/profiler.h"
#include "program-choice.h"
#include "protocol.h"

#include "ns3/fast-calendar-scheduler.h"
#include "ns3/simulator.h"

#include <utility>

namespace ns3::fastcalendar
{
namespace
{

TypeId
RegisterProbe()
{
    TypeId type = TypeId(PROBE_NAME).SetParent<Scheduler>().SetGroupName("FastCalendar");
    const std::string wanted = GetSetting(setting::MODE);
    if (wanted == mode::FINGERPRINT)
    {
        return type.AddConstructor<FingerprintProbe>();
    }
    if (wanted == mode::LOCKSTEP)
    {
        return type.AddConstructor<LockstepProbe>();
    }
    return wanted == mode::PROFILE ? type.AddConstructor<Profiler>() : type.AddConstructor<Probe>();
}

bool
IsDefined(const char* schedulerSetting)
{
    const std::string name = GetSetting(schedulerSetting);
    TypeId type;
    return name.empty() || TypeId::LookupByNameFailSafe(name, &type);
}

/// A simulator that was made too early, and that still waits for its probe.
const SimulatorImpl* g_waiting = nullptr;

const bool INSTALLED [[maybe_unused]] = [] {
    OwnEvidence();
    const TypeId probe = RegisterProbe();
    SetInitialScheduler(probe);
    HideSchedulerType();
    if (IsDefined(setting::SCHEDULER) && IsDefined(setting::REFERENCE))
    {
        TakeOverSimulator(probe);
    }
    else if (SimulatorExists())
    {
        // The program itself may define that scheduler, and it is initialised after its libraries.
        g_waiting = PeekPointer(Simulator::GetImplementation());
    }
    return true;
}();

void
BeforeRun()
{
    if (std::exchange(g_waiting, nullptr) == PeekPointer(Simulator::GetImplementation()))
    {
        TakeOverSimulator(TypeId::LookupByName(PROBE_NAME));
    }
}

/// The probe stays when the program selects ours, so that the tool still decides which one runs.
bool
StandsInFor(const ObjectFactory& factory)
{
    // The call that is left out would have made the simulator.
    Simulator::GetImplementation();
    if (factory.GetTypeId() != FastCalendarScheduler::GetTypeId())
    {
        g_waiting = nullptr;
        OwnEvidence().replaced = true;
    }
    return !OwnEvidence().replaced;
}

} // namespace

const ProbeHooks FAST_CALENDAR_PROBE_HOOKS{StandsInFor, BeforeRun};

} // namespace ns3::fastcalendar
