// SPDX-License-Identifier: GPL-2.0-only

#include "standings.h"

#include "../support/schedulers.h"
#include "../support/statistics.h"
#include "../support/timing/yardsticks.h"

namespace ns3::fastcalendar
{
namespace
{

std::optional<Lead>
LeadIn(const Results& results, const std::string& group, const std::string& over,
       const std::vector<std::string>& rivals)
{
    Lead lead{group, over, 0, 0, nullptr};
    std::vector<double> ratios;
    for (const Contest& contest : results.contests)
    {
        const std::optional<double> ratio = contest.LeadOver(rivals);
        if (contest.group == group && ratio)
        {
            ratios.push_back(*ratio);
            if (lead.worstLoad == nullptr || *ratio < lead.worst)
            {
                lead.worst = *ratio;
                lead.worstLoad = &contest;
            }
        }
    }
    if (ratios.empty())
    {
        return std::nullopt;
    }
    lead.mean = GeometricMean(ratios);
    return lead;
}

/// Heap and Calendar have known faults. Any other scheduler that disagrees voids the figures.
bool
VoidsTheFigures(const Score& score)
{
    return score.orderDiffers && score.scheduler != HEAP &&
           score.scheduler != "ns3::CalendarScheduler";
}

} // namespace

Standings
Judge(const Results& results)
{
    Standings standings;
    const std::vector<std::pair<std::string, std::vector<std::string>>> rivals{
        {"ns-3's fastest", StockSchedulers()}, {"the radix heap", {RADIX_HEAP}}};
    for (const auto& [over, names] : rivals)
    {
        for (const char* group : {"hold", "network", "case", "replay"})
        {
            if (const std::optional<Lead> lead = LeadIn(results, group, over, names))
            {
                standings.leads.push_back(*lead);
            }
        }
    }
    for (const Contest& contest : results.contests)
    {
        const Score& ours = contest.scores.front();
        if (ours.cutOff || ours.crashed)
        {
            standings.unfinished.push_back(&contest);
        }
        standings.ordersAgree &=
            std::none_of(contest.scores.begin(), contest.scores.end(), VoidsTheFigures);
        standings.isSound &= standings.ordersAgree && !ours.crashed;
    }
    return standings;
}

} // namespace ns3::fastcalendar
