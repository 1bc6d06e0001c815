// SPDX-License-Identifier: GPL-2.0-only

#ifndef FAST_CALENDAR_COMPARE_FACTS_H
#define FAST_CALENDAR_COMPARE_FACTS_H

#include "../support/process.h"

#include <set>

namespace ns3::fastcalendar::compare
{

/// The runs of one program under one setting. Each list has a figure for each round.
struct Series
{
    std::string scheduler;
    std::string allocator{}; ///< As the user named it; empty for the system's.
    std::vector<double> wall{};
    std::vector<double> cpu{};
    std::vector<double> run{};
    std::vector<double> peakBytes{};
    uint64_t events = 0;
    std::optional<double> cutOffAt{};
    /// The smaller value at which it was cut off, if it was therefore not tried.
    std::optional<std::string> skippedAfter{};

    bool IsComplete() const
    {
        return !cutOffAt && !skippedAfter;
    }
};

/// One program under each setting.
struct Comparison
{
    Program program;
    std::string value;          ///< Of the parameter, if there is one.
    std::vector<Series> series; ///< Ours on the system's allocator comes first.
    std::set<uint64_t> eventCounts{};
    uint64_t simulations = 0; ///< In one run, over all its processes.

    const Series& Ours() const
    {
        return series.front();
    }
};

/// All that `compare` measured: one comparison, or one for each finished value of the parameter.
struct Measurements
{
    Program program; ///< As the user gave it.
    std::optional<std::string> parameter;
    size_t planned = 1;
    std::vector<Comparison> comparisons{};
    std::map<fs::path, int64_t> executables{}; ///< For Provenance.
    bool ns3HasLogging = false;
};

} // namespace ns3::fastcalendar::compare

#endif
