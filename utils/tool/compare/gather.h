// SPDX-License-Identifier: GPL-2.0-only

#ifndef FAST_CALENDAR_COMPARE_GATHER_H
#define FAST_CALENDAR_COMPARE_GATHER_H

#include "compare.h"
#include "facts.h"

namespace ns3::fastcalendar::compare
{

/// Times the program. If it throws, `measured` holds the comparisons that were finished.
void Measure(const Program& program, const CompareOptions& options, Measurements& measured);

} // namespace ns3::fastcalendar::compare

#endif
