// SPDX-License-Identifier: GPL-2.0-only

#ifndef FAST_CALENDAR_DIAGNOSIS_H
#define FAST_CALENDAR_DIAGNOSIS_H

#include "facts.h"

namespace ns3::fastcalendar
{

/// Why a run has not come to its end.
struct Trouble
{
    enum Kind
    {
        NONE,
        SLOW,            ///< It is on its way to a Simulator::Stop.
        NO_STOP,         ///< It moves, but no Simulator::Stop is pending.
        CLOCK_STOPPED,   ///< Events schedule one another with no delay.
        EVENT_NOT_ENDED, ///< One event has not returned.
        CRASHED          ///< Inside an event.
    };

    Kind kind = NONE;
    std::vector<std::string> events; ///< Those to blame, the chief one first.
    double at = 0;                   ///< Simulated seconds.
    double wallSeconds = 0;          ///< How long it has been stuck; if SLOW, how long it has left.
    uint64_t turns = 0;              ///< The events run since the clock stopped.

    /// No scheduler would help.
    bool IsFault() const
    {
        return kind != NONE && kind != SLOW;
    }
};

/// A cost that rises through the run, from its first stage to its last.
struct Rise
{
    double from;
    double to;
};

/// What the facts of a profiled run mean.
struct Diagnosis
{
    struct Estimate
    {
        double queueShare; ///< Of the program's time, under MapScheduler.
        double speedUp;
        double low; ///< The range of the speed-up.
        double high;
    };

    /// Wall seconds.
    struct Phases
    {
        double setUp;
        double events;
        double between; ///< Between two runs, or while the engine waits.
        double after;
    };

    /// All the events that have one name.
    struct EventType
    {
        std::string name;
        uint64_t executed = 0;
        uint64_t cancelled = 0;
        uint64_t removed = 0;
        uint64_t cancelledInQueue = 0;
        uint64_t pendingAtPeak = 0;
        double seconds = 0;
        double longestSeconds = 0;
        std::optional<Rise> rise{}; ///< In seconds for each event.
    };

    /// A stretch of the timeline, and how things stood at its end.
    struct Stretch
    {
        double simulated;
        double eventsPerSecond;
        double pace; ///< Wall seconds for each simulated one.
        uint64_t pending;
        uint64_t residentBytes;
    };

    struct Memory
    {
        uint64_t atStart; ///< At the first event.
        uint64_t peak;
        bool grows;
        bool matters;      ///< It grows, or is large.
        double queueShare; ///< Of the growth; or if there is none, of the whole.
        bool queueExplains;
    };

    struct DelayRange
    {
        double fromSeconds;
        double toSeconds;
        uint64_t events;
    };

    /// The buckets that hold `from` to `to` events, and how many would if events fell at random.
    struct OccupancyRange
    {
        uint64_t from;
        uint64_t to;
        uint64_t buckets;
        double poisson;
    };

    Trouble trouble;
    std::optional<Estimate> estimate;
    Phases phases{};
    std::vector<EventType> types;  ///< The most time first.
    std::vector<Stretch> timeline; ///< At every point.
    std::vector<Stretch> stages;   ///< The same in a few steps.
    std::optional<Rise> slowdown;  ///< In pace.
    Memory memory{};
    std::vector<DelayRange> delays; ///< Those above zero, shortest first.
    std::vector<OccupancyRange> occupancy;
    bool uidsNearWrap = false;
    bool mostlyCancelled = false;
};

// These are pure functions of the facts.
Diagnosis Diagnose(const ProfileFacts& facts);
Trouble FindTrouble(const ProfileFacts& facts);
/// The timeline with a point for the end, in steps of `stride` points.
std::vector<Diagnosis::Stretch> Stretches(const ProfileFacts& facts, size_t stride);
std::vector<Diagnosis::Stretch> Stages(const ProfileFacts& facts);
std::optional<Rise> Slowdown(const ProfileFacts& facts);
/// Of the events in these rows of the profile, taken together.
std::optional<Rise> CostRise(const ProfileFacts& facts, const std::vector<size_t>& rows);
Diagnosis::Memory WeighMemory(const ProfileFacts& facts);

} // namespace ns3::fastcalendar

#endif
