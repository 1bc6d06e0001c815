// SPDX-License-Identifier: GPL-2.0-only

#ifndef FAST_CALENDAR_PROFILE_FACTS_H
#define FAST_CALENDAR_PROFILE_FACTS_H

#include "../../probe/profile/profile-data.h"
#include "../support/process.h"
#include "../support/timing/contest.h"

#include <memory>

namespace ns3::fastcalendar
{

constexpr uint64_t HIGHEST_UID = std::numeric_limits<decltype(Scheduler::EventKey::m_uid)>::max();

/// One process, while it runs or after it has ended.
struct ProfileFacts
{
    std::unique_ptr<Profile> profile = std::make_unique<Profile>();
    std::vector<std::string> names; ///< One for each of the profile's types.
    double stepsPerSecond = 1e9;
    uint64_t stopAt = 0; ///< As in the evidence.
    double ticksPerSecond = 1e9;
    uint64_t seenAt = 0;        ///< In ticks: now, or when the process ended.
    double profilerSeconds = 0; ///< What the profiler adds to each event's time.
    bool unfinished = false;    ///< It is still simulating, or was ended while it was.
    bool crashed = false;       ///< By a signal that its own code raised.

    // The rest is known only after the run.
    Program program;
    std::map<fs::path, int64_t> programs; ///< For the provenance.
    Exit exit;
    std::string doubt;    ///< Why events may be missing.
    size_t processes = 1; ///< That ran events.
    std::optional<Contest> replay;
    bool replayIsSample = false;
    std::string whyNoReplay = "too little of the run was recorded";
    int interruptedBy = 0; ///< A signal that came after the program had ended.
    std::string traceProblem;
    bool traceIsCutShort = false;
    std::optional<std::string> unwrittenTrace; ///< The user's name for it.
    std::optional<std::string> pendingAt;
    bool ns3Logs = false;

    double Simulated(uint64_t steps) const
    {
        return static_cast<double>(steps) / stepsPerSecond;
    }

    double Wall(uint64_t ticks) const
    {
        return static_cast<double>(ticks) / ticksPerSecond;
    }

    /// Zero if they are out of order, as two readings of a live profile can be.
    double WallBetween(uint64_t from, uint64_t to) const
    {
        return Wall(to - std::min(from, to));
    }

    /// The time that this work would take without the profiler.
    double Net(const Work& work) const
    {
        return std::max(Wall(work.ticks) - profilerSeconds * static_cast<double>(work.events), 0.0);
    }

    /// As Simulator::GetEventCount, which counts an event as it starts.
    uint64_t Executed() const
    {
        return profile->work.events + profile->running;
    }
};

template <typename Part, typename Whole>
double
Share(Part part, Whole whole)
{
    return whole > 0 ? static_cast<double>(part) / static_cast<double>(whole) : 0;
}

} // namespace ns3::fastcalendar

#endif
