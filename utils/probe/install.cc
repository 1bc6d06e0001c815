// SPDX-License-Identifier: GPL-2.0-only

// Runs when the loader opens the probe library, before the program's main.

#include "../../model/selection.h"
#include "findings-file.h"
#include "lockstep.h"
#include "profile/profiler.h"
#include "protocol.h"

#include "ns3/global-value.h"

namespace ns3::fastcalendar
{
namespace
{

/// Every kind of probe has this name, so a program that prints SchedulerType prints the same.
constexpr const char* PROBE_NAME = "ns3::FastCalendarProbe";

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

/// A simulation that starts after the program has set SchedulerType never meets the probe.
void
NoteReplacement()
{
    TypeIdValue selected;
    GlobalValue::GetValueByName("SchedulerType", selected);
    if (selected.Get().GetName() != PROBE_NAME)
    {
        OwnFindings().evidence.replaced = true;
    }
}

const bool INSTALLED [[maybe_unused]] = [] {
    OwnFindings();
    SetInitialScheduler(RegisterProbe());
    return std::atexit(NoteReplacement) == 0;
}();

} // namespace

} // namespace ns3::fastcalendar
