// SPDX-License-Identifier: GPL-2.0-only

#ifndef FAST_CALENDAR_LOADS_H
#define FAST_CALENDAR_LOADS_H

#include "workload.h"

#include <string>

namespace ns3::fastcalendar
{

/// A named workload, not yet drawn: large ones take too much memory to keep side by side.
struct Load
{
    std::string group; ///< "hold", "case" or "replay".
    std::string name;
    std::function<std::unique_ptr<Workload>()> prepare;
    bool watchPauses = false; ///< Adds passes that time each call, which are slow.
};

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
