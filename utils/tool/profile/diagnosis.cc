// SPDX-License-Identifier: GPL-2.0-only

#include "diagnosis.h"

#include "../support/schedulers.h"

#include <algorithm>
#include <boost/math/distributions/poisson.hpp>
#include <numeric>

namespace ns3::fastcalendar
{
namespace
{

/// Fewer cancelled events than this take too little memory to warn of.
constexpr uint64_t FEWEST_CANCELLED_TO_WARN = 1000;
constexpr uint64_t UID_NEAR_WRAP = HIGHEST_UID / 4 * 3;
/// A type with less of the time is not why a run slows down.
constexpr double LEAST_SHARE_TO_RISE = 0.05;

/// What we save in a program, over what we save in the replay. A replay has the caches to itself,
/// which helps MapScheduler most. The range holds all the examples, with some room.
constexpr double LEAST_SAVING = 0.7;
constexpr double USUAL_SAVING = 1.7;
constexpr double MOST_SAVING = 3.5;

/// The replay gives each queue's cost per event. The rest of the program costs the same under both.
std::optional<Diagnosis::Estimate>
EstimateGain(const ProfileFacts& facts)
{
    const std::optional<double> lead = facts.replay ? facts.replay->LeadOver({MAP}) : std::nullopt;
    if (!lead)
    {
        return std::nullopt;
    }
    const Profile& profile = *facts.profile;
    const double ourQueue = facts.replay->scores.front().Time().value_or(0) * 1e-9 *
                            static_cast<double>(profile.inserted);
    const double saving = ourQueue * (*lead - 1);
    const double offTheClock = Share(facts.Wall(profile.overheadTicks),
                                     facts.WallBetween(profile.startedAt, facts.seenAt));
    const double whole = std::max(profile.cpuSeconds * (1 - offTheClock) -
                                      facts.profilerSeconds * static_cast<double>(profile.inserted),
                                  ourQueue);
    const auto speedUp = [&](double factor) {
        return 1 + Share(saving > 0 ? factor * saving : saving, whole);
    };
    const double usual = speedUp(USUAL_SAVING);
    return Diagnosis::Estimate{1 - (1 - Share(ourQueue, whole)) / usual, usual,
                               speedUp(LEAST_SAVING), speedUp(MOST_SAVING)};
}

std::vector<Diagnosis::EventType>
EventTypes(const ProfileFacts& facts)
{
    const Profile& profile = *facts.profile;
    std::map<std::string, std::vector<size_t>> rowsByName;
    for (size_t row = 0; row < facts.names.size(); ++row)
    {
        const EventTypeProfile& type = profile.types.items[row];
        // Only the row for other types can be unused.
        if (row > 0 || type.peakSeen > 0)
        {
            rowsByName[facts.names[row]].push_back(row);
        }
    }
    std::vector<Diagnosis::EventType> types;
    for (const auto& [name, rows] : rowsByName)
    {
        Diagnosis::EventType sum{name};
        for (const size_t row : rows)
        {
            const EventTypeProfile& type = profile.types.items[row];
            const double running =
                type.running > 0 ? facts.WallBetween(type.startedAt, facts.seenAt) : 0;
            sum.executed += type.work.events + type.running;
            sum.cancelled += type.cancelled;
            sum.removed += type.removed;
            sum.cancelledInQueue += type.cancelledInQueue;
            sum.pendingAtPeak += type.PendingAtPeak(profile.peakPending);
            sum.seconds += facts.Net(type.work) + running;
            sum.longestSeconds =
                std::max({sum.longestSeconds, facts.Wall(type.longestTicks), running});
        }
        if (sum.seconds >= LEAST_SHARE_TO_RISE * facts.Net(profile.work))
        {
            sum.rise = CostRise(facts, rows);
        }
        types.push_back(sum);
    }
    std::stable_sort(types.begin(), types.end(),
                     [](const auto& a, const auto& b) { return a.seconds > b.seconds; });
    return types;
}

Diagnosis::Phases
PhasesOf(const ProfileFacts& facts, const std::vector<Diagnosis::EventType>& types)
{
    const Profile& profile = *facts.profile;
    uint64_t first = profile.firstEventAt;
    for (const EventTypeProfile& type : profile.types)
    {
        first = first == 0 && type.running > 0 ? type.startedAt : first;
    }
    Diagnosis::Phases phases{};
    phases.setUp = facts.WallBetween(profile.startedAt, first);
    for (const Diagnosis::EventType& type : types)
    {
        phases.events += type.seconds;
    }
    phases.between = std::max(facts.WallBetween(profile.firstEventAt, profile.lastEventAt) -
                                  facts.Wall(profile.work.ticks + profile.overheadTicks),
                              0.0);
    phases.after = profile.running > 0 ? 0 : facts.WallBetween(profile.lastEventAt, facts.seenAt);
    return phases;
}

std::vector<Diagnosis::DelayRange>
Delays(const ProfileFacts& facts)
{
    const auto& counts = facts.profile->delays;
    std::vector<Diagnosis::DelayRange> ranges;
    for (size_t bits = 1; bits < counts.size(); ++bits)
    {
        if (counts[bits] > 0)
        {
            const double from = facts.Simulated(uint64_t{1} << (bits - 1));
            ranges.push_back({from, 2 * from, counts[bits]});
        }
    }
    return ranges;
}

/// Ranges double in length: bursty models put most buckets near zero and a few very high.
std::vector<Diagnosis::OccupancyRange>
Occupancy(const CalendarHealth& health)
{
    const uint64_t buckets =
        std::accumulate(health.occupancy.begin(), health.occupancy.end(), uint64_t{0});
    std::vector<Diagnosis::OccupancyRange> ranges;
    double below = 0;
    for (uint64_t seen = 0; seen < buckets && health.inBuckets > 0;)
    {
        const uint64_t end = uint64_t{1} << ranges.size();
        const double upToHere = cdf(boost::math::poisson(Share(health.inBuckets, buckets)),
                                    static_cast<double>(end - 1));
        ranges.push_back({end / 2, end - 1, health.occupancy[ranges.size()],
                          static_cast<double>(buckets) * (upToHere - below)});
        below = upToHere;
        seen += ranges.back().buckets;
    }
    return ranges;
}

} // namespace

Diagnosis
Diagnose(const ProfileFacts& facts)
{
    const Profile& profile = *facts.profile;
    Diagnosis diagnosis;
    diagnosis.trouble = FindTrouble(facts);
    diagnosis.estimate = diagnosis.trouble.IsFault() ? std::nullopt : EstimateGain(facts);
    diagnosis.types = EventTypes(facts);
    diagnosis.phases = PhasesOf(facts, diagnosis.types);
    diagnosis.timeline = Stretches(facts, 1);
    diagnosis.stages = Stages(facts);
    diagnosis.slowdown = Slowdown(facts);
    diagnosis.memory = WeighMemory(facts);
    diagnosis.delays = Delays(facts);
    diagnosis.occupancy = Occupancy(profile.health);
    diagnosis.uidsNearWrap = profile.highestUid >= UID_NEAR_WRAP;
    diagnosis.mostlyCancelled = profile.censusCancelled >= FEWEST_CANCELLED_TO_WARN &&
                                2 * profile.censusCancelled > profile.censusPending;
    return diagnosis;
}

} // namespace ns3::fastcalendar
