// SPDX-License-Identifier: GPL-2.0-only

#include "mode-policy.h"

#include <algorithm>

namespace ns3
{
namespace fastcalendar
{
namespace
{

// Costs are roughly nanoseconds, as measured on the benchmark's loads. Only their ratios matter: if
// one is wrong, a slower mode is chosen for some loads.

/// For an event when all goes well, in the order of Mode.
constexpr double LEAST_COST[] = {2, 5, 2};
/// What a trial can hope for. Lists are always worth one, since they fail at once if they must.
constexpr double LIKELY_COST[] = {6, 6, 0};
/// For an event that a refill brings to each front.
constexpr double LOAD_COST[] = {2, 4};
constexpr double MOVE_COST = 2;
constexpr double REFILL_COST = 100;
constexpr double SPLIT_COST = 300;
constexpr double VISIT_COST = 4;
constexpr double ARRAY_STEP_COST = 1.5;
/// A branch that the processor did not foresee: a search or a skip in the wheel, and a change of
/// place from one insert to the next.
constexpr double SURPRISE_COST = 8;
constexpr double REPLAY_COST = 15;

/// Another mode must promise these parts of the cost. Nearer to 1, the queue swings between modes.
constexpr double WORTH_A_TRIAL = 0.7;
constexpr double WORTH_A_RETURN = 0.85;
/// In events. Much less, and failed trials show in the run time; more, and a new load is followed
/// slowly.
constexpr uint64_t LONGEST_WAIT = uint64_t{1} << 20;
/// Crowds in a smaller queue fit one batch, and the array is as fast on those.
constexpr size_t FEWEST_FOR_LISTS = 4096;

double
CostPerEvent(Mode mode, const Effort& start, const Effort& end)
{
    const auto share = [&](uint64_t from, uint64_t to) {
        return static_cast<double>(to - from) / static_cast<double>(end.events - start.events);
    };
    if (mode == Mode::LISTS)
    {
        // The rest of the work is for older events, or for misses, which are rare.
        return LEAST_COST[static_cast<size_t>(mode)] +
               REPLAY_COST * share(start.work.replays, end.work.replays);
    }
    if (std::max(start.population, end.population) - std::min(start.population, end.population) >
        end.events - start.events)
    {
        // A queue that only fills or drains does its work in the calendar, whatever the mode.
        return LIKELY_COST[static_cast<size_t>(mode)];
    }
    const double loaded = share(start.work.loaded, end.work.loaded);
    // Where batches need no sorting, events come in long runs, and their places are easy to
    // foresee.
    const double disorderly =
        mode == Mode::WHEEL ? loaded : share(start.work.scattered, end.work.scattered);
    const double surprises = share(start.wheelSteps, end.wheelSteps) +
                             share(start.wheelSkips, end.wheelSkips) +
                             Clamp(1 - loaded, 0.0, std::min(loaded, disorderly));
    return LEAST_COST[static_cast<size_t>(mode)] + SURPRISE_COST * surprises +
           LOAD_COST[static_cast<size_t>(mode)] * loaded +
           MOVE_COST * share(start.work.moved, end.work.moved) +
           REFILL_COST * share(start.work.refills, end.work.refills) +
           VISIT_COST * share(start.work.visited, end.work.visited) +
           ARRAY_STEP_COST * share(start.arraySteps, end.arraySteps) +
           SPLIT_COST * share(start.work.splits, end.work.splits);
}

} // namespace

uint64_t
Effort::Traffic() const
{
    return events + work.loaded + work.refills * static_cast<uint64_t>(REFILL_COST / MOVE_COST);
}

void
ModePolicy::EndTerm(const Effort& now)
{
    const double latest = CostPerEvent(m_wanted, m_start, now);
    double& known = RecordOf(m_wanted).cost;
    known = m_isFirstTerm ? latest : (3 * known + latest) / 4;
    Choose(now);
}

void
ModePolicy::GiveUp(const Effort& now)
{
    RecordOf(m_wanted).cost = UNKNOWN;
    Choose(now);
}

void
ModePolicy::Choose(const Effort& now)
{
    if (now.population < FEWEST_FOR_LISTS)
    {
        Record& lists = RecordOf(Mode::LISTS);
        lists.cost = UNKNOWN;
        lists.trialAt = std::max(lists.trialAt, now.events + 1);
    }
    // A mode on trial has no claim to stay.
    const double margin = m_isFirstTerm ? 1 : WORTH_A_RETURN;
    Mode best = m_wanted;
    for (const Mode mode : {Mode::ARRAY, Mode::WHEEL, Mode::LISTS})
    {
        best = RecordOf(mode).cost < margin * RecordOf(best).cost ? mode : best;
    }
    const double toBeat = WORTH_A_TRIAL * RecordOf(best).cost;
    for (const Mode mode : {Mode::LISTS, Mode::WHEEL, Mode::ARRAY})
    {
        Record& record = RecordOf(mode);
        if (mode != m_wanted && mode != best && now.events >= record.trialAt &&
            LIKELY_COST[static_cast<size_t>(mode)] < toBeat)
        {
            record.wait = std::min(4 * record.wait, LONGEST_WAIT);
            record.trialAt = now.events + record.wait;
            best = mode;
            break;
        }
    }
    m_isFirstTerm = best != m_wanted;
    m_wanted = best;
    StartTerm(now);
}

} // namespace fastcalendar
} // namespace ns3
