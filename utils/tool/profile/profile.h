// SPDX-License-Identifier: GPL-2.0-only

#ifndef FAST_CALENDAR_PROFILE_H
#define FAST_CALENDAR_PROFILE_H

#include "../support/process.h"
#include "../support/report.h"
#include "../support/schedulers.h"

namespace ns3::fastcalendar
{

struct ProfileOptions
{
    std::optional<std::string> record;
    std::optional<std::string> pendingAt;
    std::optional<double> progressSeconds;
    ReportOptions report;
};

int ProfileProgram(const Program& program, const ProfileOptions& options);

} // namespace ns3::fastcalendar

#endif
