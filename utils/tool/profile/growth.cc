// SPDX-License-Identifier: GPL-2.0-only

// Why is it slowing down, or growing?

#include "diagnosis.h"

namespace ns3::fastcalendar
{
namespace
{

constexpr size_t POINTS_PER_STAGE = TIMELINE_POINTS / STAGES;
/// A stretch takes at least the usual one's time divided by this.
constexpr uint64_t LEAST_PART_OF_A_STRETCH = 4;
/// In a shorter run, one turn of another process looks like a trend.
constexpr double SHORTEST_TREND_SECONDS = 0.3;
/// The mean of fewer events says little.
constexpr uint64_t FEWEST_EVENTS_IN_A_STAGE = 10;
/// A rise must reach this from the first stage to the last.
constexpr double WHOLE_RISE = 2;
/// And this in each half, so a quiet start is none, nor is one slow moment.
constexpr double HALF_RISE = 1.15;
/// No stage may fall by this, so bursts are none either. A busy machine causes smaller falls.
constexpr double BURST_FALL = 2;

/// An event's 25 bytes in the queue, and the usual size of its object on the heap.
constexpr uint64_t BYTES_PER_EVENT = 80;
/// The profiler and the allocator alone can add a few MB.
constexpr uint64_t LEAST_GROWTH_BYTES = 20'000'000;
constexpr uint64_t LARGE_BYTES = 200'000'000;

Work
operator-(const Work& a, const Work& b)
{
    return {a.events - b.events, a.ticks - b.ticks};
}

/// The points at which stretches begin. One that is too short for a rate joins its neighbour.
std::vector<size_t>
Starts(const Profile& profile, size_t stride)
{
    const auto& points = profile.timeline.items;
    const uint64_t least = (profile.work.ticks - points[0].work.ticks) / TIMELINE_POINTS * stride /
                           LEAST_PART_OF_A_STRETCH;
    std::vector<size_t> starts;
    for (size_t i = 0; i + stride / 2 < profile.timeline.count; i += stride)
    {
        const uint64_t ticks = points[i].work.ticks;
        if (i == 0 || (ticks >= points[starts.back()].work.ticks + least &&
                       ticks + least <= profile.work.ticks))
        {
            starts.push_back(i);
        }
    }
    return starts;
}

std::optional<Rise>
RiseOf(const ProfileFacts& facts, const std::vector<double>& costs)
{
    if (costs.size() < 3 || facts.Net(facts.profile->work) < SHORTEST_TREND_SECONDS)
    {
        return std::nullopt;
    }
    const double middle = costs[(costs.size() - 1) / 2];
    const auto falls = [](double cost, double next) { return BURST_FALL * next < cost; };
    const bool rises = costs.front() > 0 && costs.back() >= WHOLE_RISE * costs.front() &&
                       middle >= HALF_RISE * costs.front() && costs.back() >= HALF_RISE * middle &&
                       std::adjacent_find(costs.begin(), costs.end(), falls) == costs.end();
    return rises ? std::optional(Rise{costs.front(), costs.back()}) : std::nullopt;
}

} // namespace

std::vector<Diagnosis::Stretch>
Stretches(const ProfileFacts& facts, size_t stride)
{
    const Profile& profile = *facts.profile;
    const auto& points = profile.timeline.items;
    const std::vector<size_t> starts = Starts(profile, stride);
    std::vector<Diagnosis::Stretch> stretches;
    for (size_t i = 0; i < starts.size(); ++i)
    {
        const TimelinePoint& from = points[starts[i]];
        // Simulator::Destroy empties the queue, so the last point stands for the end.
        TimelinePoint to =
            points[i + 1 < starts.size() ? starts[i + 1] : profile.timeline.count - 1];
        if (i + 1 == starts.size())
        {
            to.ts = profile.now;
            to.work = profile.work;
        }
        // The rate is the one that was seen: Net leaves too little of a tiny event to divide by.
        const Work work = to.work - from.work;
        stretches.push_back(
            {facts.Simulated(to.ts), Share(work.events, facts.Wall(work.ticks)),
             Share(facts.Wall(work.ticks), facts.Simulated(to.ts) - facts.Simulated(from.ts)),
             to.pending, to.residentBytes});
    }
    return stretches;
}

std::vector<Diagnosis::Stretch>
Stages(const ProfileFacts& facts)
{
    const size_t stride = facts.profile->timeline.count / (STAGES / 2);
    return Stretches(facts, std::clamp<size_t>(stride, 1, POINTS_PER_STAGE));
}

std::optional<Rise>
Slowdown(const ProfileFacts& facts)
{
    std::vector<double> paces;
    for (const Diagnosis::Stretch& stage : Stages(facts))
    {
        paces.push_back(stage.pace);
    }
    return RiseOf(facts, paces);
}

std::optional<Rise>
CostRise(const ProfileFacts& facts, const std::vector<size_t>& rows)
{
    const std::vector<size_t> starts = Starts(*facts.profile, POINTS_PER_STAGE);
    std::vector<double> costs;
    for (size_t i = 0; i < starts.size(); ++i)
    {
        Work sum{};
        for (const size_t row : rows)
        {
            const EventTypeProfile& type = facts.profile->types.items[row];
            const Work end =
                i + 1 < starts.size() ? type.stages[starts[i + 1] / POINTS_PER_STAGE] : type.work;
            const Work work = end - type.stages[starts[i] / POINTS_PER_STAGE];
            sum = {sum.events + work.events, sum.ticks + work.ticks};
        }
        if (sum.events >= FEWEST_EVENTS_IN_A_STAGE)
        {
            costs.push_back(Share(facts.Wall(sum.ticks), sum.events));
        }
    }
    return RiseOf(facts, costs);
}

Diagnosis::Memory
WeighMemory(const ProfileFacts& facts)
{
    const auto& timeline = facts.profile->timeline;
    const TimelinePoint& first = timeline.items[0];
    Diagnosis::Memory memory{};
    memory.atStart = first.residentBytes;
    uint64_t mostPending = first.pending;
    for (const TimelinePoint& point : timeline)
    {
        memory.peak = std::max(memory.peak, point.residentBytes);
        mostPending = std::max(mostPending, point.pending);
    }
    const uint64_t growth = memory.peak - memory.atStart;
    memory.grows = growth >= std::max(LEAST_GROWTH_BYTES, memory.atStart / 2);
    memory.matters = memory.grows || memory.peak >= LARGE_BYTES;
    const uint64_t queueBytes =
        BYTES_PER_EVENT * (mostPending - (memory.grows ? first.pending : 0));
    memory.queueShare = std::min(Share(queueBytes, memory.grows ? growth : memory.peak), 1.0);
    memory.queueExplains = memory.queueShare >= 0.5;
    return memory;
}

} // namespace ns3::fastcalendar
