// SPDX-License-Identifier: GPL-2.0-only

// Runs when the loader opens the probe library, before the program's main.

#include "../../model/initial-scheduler.h"
#include "findings-file.h"
#include "lockstep.h"
#include "profiler.h"
#include "protocol.h"

#include "ns3/global-value.h"

namespace ns3::fastcalendar
{
namespace
{

TypeId
ProbeType()
{
    const std::string wanted = GetSetting(setting::MODE);
    if (wanted == mode::FINGERPRINT)
    {
        return FingerprintProbe::GetTypeId();
    }
    if (wanted == mode::LOCKSTEP)
    {
        return LockstepProbe::GetTypeId();
    }
    return wanted == mode::PROFILE ? Profiler::GetTypeId() : Probe::GetTypeId();
}

/// A simulation that starts after the program has set SchedulerType never meets the probe.
void
NoteReplacement()
{
    TypeIdValue selected;
    GlobalValue::GetValueByName("SchedulerType", selected);
    if (selected.Get() != ProbeType())
    {
        OwnFindings().evidence.replaced = true;
    }
}

const bool INSTALLED [[maybe_unused]] = [] {
    OwnFindings();
    return SetInitialScheduler(ProbeType()) && std::atexit(NoteReplacement) == 0;
}();

} // namespace

} // namespace ns3::fastcalendar
