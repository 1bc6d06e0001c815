// SPDX-License-Identifier: GPL-2.0-only

#ifndef FAST_CALENDAR_LOADS_H
#define FAST_CALENDAR_LOADS_H

#include "../support/timing/contest.h"

#include <string>

namespace ns3::fastcalendar
{

struct LoadSelection
{
    std::vector<std::string> names; ///< Loads or groups. Empty means all.
    std::vector<uint64_t> sizes;    ///< Empty means each load's own.
    std::vector<std::string> traces;
    bool full = false;
    uint64_t seed = 1;
};

std::vector<std::string> LoadNames();

/// Throws std::runtime_error for an unusable trace.
std::vector<Load> SelectLoads(const LoadSelection& selection);

} // namespace ns3::fastcalendar

#endif
