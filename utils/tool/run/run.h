// SPDX-License-Identifier: GPL-2.0-only

#ifndef FAST_CALENDAR_RUN_H
#define FAST_CALENDAR_RUN_H

#include "../support/process.h"
#include "../support/report.h"
#include "../support/schedulers.h"

namespace ns3::fastcalendar
{

struct RunOptions
{
    std::string scheduler = OURS;
    std::string allocator;
    std::optional<double> progressSeconds;
    ReportOptions report;
};

/// Once the program has started, nothing that goes wrong in the tool changes its exit status.
int Run(const Program& program, const RunOptions& options);

} // namespace ns3::fastcalendar

#endif
