// SPDX-License-Identifier: GPL-2.0-only

#ifndef FAST_CALENDAR_COMPARE_H
#define FAST_CALENDAR_COMPARE_H

#include "../support/process.h"
#include "../support/report.h"

namespace ns3::fastcalendar
{

struct CompareOptions
{
    std::vector<std::string> schedulers;
    std::string allocator;
    /// A name and its list of values.
    std::optional<std::pair<std::string, std::string>> parameter;
    std::optional<std::string> title;
    unsigned repeats = 5;
    double cutoff = 5;
};

int Compare(const Program& program, const CompareOptions& options, const Report& report);

} // namespace ns3::fastcalendar

#endif
