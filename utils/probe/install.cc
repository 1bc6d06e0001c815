// SPDX-License-Identifier: GPL-2.0-only

// Runs when the loader opens the probe library, before the program's main.

#include "../../model/selection.h"
#include "evidence-file.h"
#include "lockstep.h"
#include "profile/profiler.h"
#include "program-choice.h"
#include "protocol.h"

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

const bool INSTALLED [[maybe_unused]] = [] {
    OwnEvidence();
    SetInitialScheduler(RegisterProbe());
    HideSchedulerType();
    return true;
}();

} // namespace

} // namespace ns3::fastcalendar
