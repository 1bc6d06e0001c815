// SPDX-License-Identifier: GPL-2.0-only

#ifndef FAST_CALENDAR_COMPARE_H
#define FAST_CALENDAR_COMPARE_H

#include "../support/process.h"
#include "../support/report.h"
#include "../support/schedulers.h"

namespace ns3::fastcalendar
{

struct CompareOptions
{
    std::vector<std::string> schedulers;
    unsigned repeats = 5;
    double cutoff = 5;
};

int Compare(const Program& program, const CompareOptions& options, const Report& report);

} // namespace ns3::fastcalendar

#endif
