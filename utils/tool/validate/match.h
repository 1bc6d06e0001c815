// SPDX-License-Identifier: GPL-2.0-only

#ifndef FAST_CALENDAR_MATCH_H
#define FAST_CALENDAR_MATCH_H

#include "../support/simulation-row.h"

namespace ns3::fastcalendar
{

/// For each of `rows`, the index of the same simulation among `others`, if it is there. Launch
/// order does not tell, since a sweep may start several at once.
std::vector<std::optional<size_t>> Match(const std::vector<SimulationRow>& rows,
                                         const std::vector<SimulationRow>& others);

} // namespace ns3::fastcalendar

#endif
