// SPDX-License-Identifier: GPL-2.0-only

#ifndef FAST_CALENDAR_OUTPUTS_H
#define FAST_CALENDAR_OUTPUTS_H

#include "facts.h"

namespace ns3::fastcalendar
{

/// Compares standard output, standard error and every file that one of the runs changed. Each
/// result is in `first`. With one reference run, name it twice.
std::vector<Output> CompareOutputs(const ProbedRun& ours, const ProbedRun& reference,
                                   const ProbedRun& second);

} // namespace ns3::fastcalendar

#endif
