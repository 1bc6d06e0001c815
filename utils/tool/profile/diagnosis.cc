// SPDX-License-Identifier: GPL-2.0-only

#include "diagnosis.h"

#include "../../../model/queue/storage/bits.h"
#include "../support/event-name.h"
#include "../support/text.h"


#include <cmath>
#include <fmt/core.h>
#include <numeric>

namespace ns3::fastcalendar
{
namespace
{

/// Fewer cancelled events than this take too little memory to warn of.
constexpr uint64_t FEWEST_CANCELLED_TO_WARN = 1000;
constexpr uint32_t UID_NEAR_WRAP = UINT32_MAX / 4 * 3;

/// Replay gives each queue's cost per event. The rest of the program costs the same under both.
std::optional<Diagnosis::Estimate>
EstimateGain(const Diagnosis& diagnosis, double secondsPerEvent)
{
    const std::optional<double> lead =
        diagnosis.replay ? diagnosis.replay->LeadOver({MAP}) : std::nullopt;
    if (!lead)
    {
        return std::nullopt;
    }
    const auto& [evidence, profile] = *diagnosis.findings;
    const double ourQueue = diagnosis.replay->scores.front().Time().value_or(0) * 1e-9 *
                            static_cast<double>(profile.inserted);
    const double mapQueue = ourQueue * *lead;
    const double rest = std::max(secondsPerEvent * static_cast<double>(evidence.executed) -
                                     profile.overheadSeconds - ourQueue,
                                 0.0);
    return Diagnosis::Estimate{mapQueue / (rest + mapQueue), (rest + mapQueue) / (rest + ourQueue)};
}

std::vector<Diagnosis::EventType>
EventTypes(const Profile& profile)
{
    std::vector<Diagnosis::EventType> types;
    for (const EventTypeProfile& type : profile.types)
    {
        types.push_back({ReadableEventName(type.mangledName.Get()), type.executed, type.cancelled,
                         type.removed, type.cancelledInQueue,
                         type.timedSeconds * Share(type.executed, type.timed)});
    }
    return types;
}

std::vector<Diagnosis::DelayRange>
Delays(const Diagnosis& diagnosis)
{
    const auto& counts = diagnosis.findings->profile.delays;
    std::vector<Diagnosis::DelayRange> ranges;
    for (size_t bits = 1; bits < counts.size(); ++bits)
    {
        if (counts[bits] > 0)
        {
            const double from = diagnosis.Seconds(uint64_t{1} << (bits - 1));
            ranges.push_back({from, 2 * from, counts[bits]});
        }
    }
    return ranges;
}

/// Over the buckets up to the last one in use: the rest of the year is empty by design.
std::vector<Diagnosis::OccupancyRange>
Occupancy(const CalendarHealth& health)
{
    std::vector<uint32_t> sizes(health.occupancy.begin(), health.occupancy.end());
    while (!sizes.empty() && sizes.back() == 0)
    {
        sizes.pop_back();
    }
    if (sizes.empty())
    {
        return {};
    }
    const auto buckets = static_cast<double>(sizes.size());
    const double mean = std::accumulate(sizes.begin(), sizes.end(), 0.0) / buckets;
    const uint32_t most = *std::max_element(sizes.begin(), sizes.end());
    // Ranges double in length: bursty models put most buckets near zero and a few very high.
    std::vector<Diagnosis::OccupancyRange> ranges(BitWidth(most) + 1);
    for (uint32_t events = 0; BitWidth(events) < ranges.size(); ++events)
    {
        Diagnosis::OccupancyRange& range = ranges[BitWidth(events)];
        range.from = (events + 1) / 2;
        range.to = events;
        range.poisson +=
            buckets * std::exp(events * std::log(mean) - mean - std::lgamma(events + 1.0));
    }
    for (const uint32_t size : sizes)
    {
        ++ranges[BitWidth(size)].buckets;
    }
    return ranges;
}

void
Warn(Diagnosis& diagnosis)
{
    const Profile& profile = diagnosis.findings->profile;
    if (profile.inThePast > 0)
    {
        diagnosis.warnings.push_back(fmt::format(
            "Events were scheduled in the past ({} in all), so the clock runs backwards. A delay "
            "was negative, first for {}.",
            Grouped(profile.inThePast), diagnosis.types[profile.firstInThePastType].name));
    }
    if (profile.highestUid >= UID_NEAR_WRAP)
    {
        diagnosis.warnings.push_back(fmt::format(
            "Event uids reached {:.0f}% of their 32-bit range. Once they wrap, ns-3 reorders "
            "simultaneous events under every scheduler: shorten or split the run.",
            100 * Share(profile.highestUid, UINT32_MAX)));
    }
    if (profile.censusCancelled >= FEWEST_CANCELLED_TO_WARN &&
        2 * profile.censusCancelled > profile.censusPending)
    {
        const auto worst = std::max_element(
            diagnosis.types.begin(), diagnosis.types.end(),
            [](const auto& a, const auto& b) { return a.cancelledInQueue < b.cancelledInQueue; });
        diagnosis.warnings.push_back(fmt::format(
            "The queue was mostly cancelled events: {} of {}, chiefly {}. Cancel leaves an event "
            "in memory until its time comes; Simulator::Remove frees it at once.",
            Grouped(profile.censusCancelled), Grouped(profile.censusPending), worst->name));
    }
}

} // namespace

void
Diagnose(Diagnosis& diagnosis, double secondsPerEvent)
{
    const Profile& profile = diagnosis.findings->profile;
    diagnosis.estimate = EstimateGain(diagnosis, secondsPerEvent);
    diagnosis.types = EventTypes(profile);
    diagnosis.delays = Delays(diagnosis);
    diagnosis.occupancy = Occupancy(profile.health);
    Warn(diagnosis);
}

} // namespace ns3::fastcalendar
