// SPDX-License-Identifier: GPL-2.0-only

#include "mode-policy.h"

#include <algorithm>
#include <cmath>

namespace ns3
{
namespace fastcalendar
{
namespace
{

/// What an event costs when all goes well, in the order of Mode and the units of Bill.
constexpr double LEAST_COST[] = {1, 4.5, 2};
/// What a trial can hope for. Lists are always worth one, since they fail at once if they must.
constexpr double LIKELY_COST[] = {5, 5, 0};

/// What the wheel adds once it has held more than LARGE events.
constexpr double CACHE_COST = 1.5;
constexpr size_t LARGE = 8192;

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
    const Bill bill = BillFor(start, end);
    const double least = LEAST_COST[static_cast<size_t>(mode)];
    if (mode == Mode::LISTS)
    {
        // The rest of the work is for older events, or for misses, which are rare.
        return least + bill.ranking;
    }
    if (std::abs(static_cast<double>(end.population) - static_cast<double>(start.population)) >
        bill.events)
    {
        // A queue that only fills or drains does its work in the calendar, whatever the mode.
        return LIKELY_COST[static_cast<size_t>(mode)];
    }
    const double cost = least + bill.searching + bill.fetching + bill.removing + bill.releasing;
    // To remove an event, the wheel has to find the one before it. And a long list misses the
    // cache.
    return mode == Mode::WHEEL ? cost + bill.removing + (end.wheelCapacity > LARGE ? CACHE_COST : 0)
                               : cost;
}

} // namespace

void
ModePolicy::EndTerm(const Effort& now)
{
    const double latest = CostPerEvent(m_wanted, m_start, now);
    double& known = RecordOf(m_wanted).cost;
    // One costly term, with a large split in it, must not start a trial.
    known = m_isFirstTerm ? latest : (3 * known + std::min(latest, 2 * known)) / 4;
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
