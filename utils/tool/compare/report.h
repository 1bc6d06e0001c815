// SPDX-License-Identifier: GPL-2.0-only

#ifndef FAST_CALENDAR_COMPARE_REPORT_H
#define FAST_CALENDAR_COMPARE_REPORT_H

#include "../support/plot.h"
#include "facts.h"

// Each of these needs at least one finished comparison.
namespace ns3::fastcalendar::compare
{

std::string CompareWords(const Measurements& measured);
Json CompareJson(const Measurements& measured);
/// For scaling.gnuplot if there is a parameter, and else for compare.gnuplot.
Json ComparePlotData(const Measurements& measured, const std::optional<std::string>& title);

} // namespace ns3::fastcalendar::compare

#endif
