// SPDX-License-Identifier: GPL-2.0-only

#ifndef FAST_CALENDAR_BENCH_REPORT_H
#define FAST_CALENDAR_BENCH_REPORT_H

#include "../support/report.h"
#include "standings.h"

namespace ns3::fastcalendar
{

/// Gives the results in words, and as JSON and a plot if those were asked for.
void Publish(const Results& results, const Standings& standings, const Report& report);

} // namespace ns3::fastcalendar

#endif
