// SPDX-License-Identifier: GPL-2.0-only

#ifndef FAST_CALENDAR_COMPARE_DECIDE_H
#define FAST_CALENDAR_COMPARE_DECIDE_H

#include "../support/statistics.h"
#include "facts.h"

namespace ns3::fastcalendar::compare
{

/// The probe reads its clock once in 256 events, so it misses a few at the end of each simulation.
constexpr uint64_t FEWEST_EVENTS_TO_TIME = 10000;

/// How a setting stands against ours on the system's allocator. Each ratio is its time over ours.
struct Standing
{
    enum class Kind
    {
        BASELINE,
        SLOWER,
        LEVEL,
        FASTER,
        CUT_OFF,
        SKIPPED
    };

    Kind kind;
    std::optional<Ratio> wall{};
    std::optional<Ratio> cpu{};
    std::optional<Ratio> run{};
    /// For one that was cut off: its ratio of wall times is more than this.
    double atLeast = 0;
};

struct Conclusion
{
    std::vector<Standing> standings; ///< One for each series.
    /// The series to use: ours, unless another is measurably faster.
    size_t fastest = 0;
    /// False if the simulations were too short to time Simulator::Run by itself.
    bool timesRun = false;
};

Conclusion Conclude(const Comparison& comparison);

/// A value at which this series was cut off, if both are numbers and that one is smaller.
std::optional<std::string> CutOffBelow(const std::vector<Comparison>& finished, size_t series,
                                       const std::string& value);

/// As "Map", or "FastCalendar + mimalloc".
std::string NameOf(const Series& series);

} // namespace ns3::fastcalendar::compare

#endif
