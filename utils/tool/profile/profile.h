// SPDX-License-Identifier: GPL-2.0-only

#ifndef FAST_CALENDAR_PROFILE_H
#define FAST_CALENDAR_PROFILE_H

#include "../support/process.h"
#include "../support/report.h"
#include "../support/schedulers.h"
#include "../support/timing/contest.h"

namespace ns3::fastcalendar
{

struct ProfileOptions
{
    std::optional<std::string> record;
    std::optional<std::string> pendingAt;
};

int ProfileProgram(const Program& program, const ProfileOptions& options, const Report& report);

} // namespace ns3::fastcalendar

#endif
