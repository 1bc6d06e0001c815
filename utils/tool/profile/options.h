// SPDX-License-Identifier: GPL-2.0-only

#ifndef FAST_CALENDAR_PROFILE_OPTIONS_H
#define FAST_CALENDAR_PROFILE_OPTIONS_H

#include "../support/progress-option.h"
#include "../support/verb.h"
#include "profile.h"

namespace ns3::fastcalendar
{

inline Verb
AddProfile(CLI::App& app)
{
    const auto options = std::make_shared<ProfileOptions>();
    CLI::App& profile = AddProgramVerb(
        app, "profile", "Show where a program's time and memory go, and whether it is stuck");
    profile
        .add_option("--pending-at", options->pendingAt,
                    "List the next pending events at a simulated time, such as 2.5 or 300ms")
        ->type_name("TIME");
    profile.add_option("--record", options->record, "Keep the trace, for bench --trace")
        ->type_name("FILE");
    AddProgressOption(profile, options->progressSeconds);
    AddReportOptions(profile, options->report, true);
    return {profile, [=](const Program& program) { return ProfileProgram(program, *options); }};
}

} // namespace ns3::fastcalendar

#endif
