// SPDX-License-Identifier: GPL-2.0-only

#ifndef FAST_CALENDAR_BENCH_H
#define FAST_CALENDAR_BENCH_H

#include "../support/report.h"
#include "../support/schedulers.h"
#include "../support/timing/yardsticks.h"
#include "loads.h"

namespace ns3::fastcalendar
{

struct BenchOptions
{
    LoadSelection loads;
    ContestRules rules;
    std::vector<std::string> schedulers;
};

int Bench(const BenchOptions& options, const Report& report);

} // namespace ns3::fastcalendar

#endif
