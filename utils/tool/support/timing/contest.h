// SPDX-License-Identifier: GPL-2.0-only

#ifndef FAST_CALENDAR_CONTEST_H
#define FAST_CALENDAR_CONTEST_H

#include "workload.h"

#include <optional>
#include <string>

namespace ns3::fastcalendar
{

/// A named workload, not yet drawn: large ones take too much memory to keep side by side.
struct Load
{
    std::string group; ///< "hold", "network", "case" or "replay".
    std::string name;
    std::function<std::unique_ptr<Workload>()> prepare;
    /// The first so many schedulers get extra passes that time each call, which are slow.
    size_t pausesWatched = 0;
};

struct ContestRules
{
    unsigned repeats = 3;
    double limitSeconds = 0.5;
    bool throughSimulator = false;
};

/// How one scheduler did on one load.
struct Score
{
    std::string scheduler;
    bool unsuited = false; ///< A yardstick that lacks an operation.
    bool cutOff = false;   ///< Its time, if it has one, is from the part that it finished.
    bool crashed = false;
    bool outOfMemory = false;        ///< The cause of the crash.
    bool orderDiffers = false;       ///< From the first scheduler's.
    std::vector<double> nanoseconds; ///< Per event, one for each repeat.
    std::optional<double> bytesPerEvent;
    std::optional<double> longestCallSeconds;
    std::optional<uint64_t> checksum;

    std::optional<double> Time() const;
};

struct Contest
{
    std::string group;
    std::string name;
    uint64_t pending = 0;
    std::vector<Score> scores;

    /// The time of the fastest of these schedulers, over ours.
    std::optional<double> LeadOver(const std::vector<std::string>& rivals) const;
};

/// Times the schedulers in turn, round after round, each run in a new process. `announce` hears
/// each one's name. Returns nothing if the load cannot go through Simulator and the rules ask that.
std::optional<Contest> RunContest(const Load& load, const std::vector<std::string>& schedulers,
                                  const ContestRules& rules,
                                  const std::function<void(const std::string&)>& announce);

} // namespace ns3::fastcalendar

#endif
