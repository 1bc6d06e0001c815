// SPDX-License-Identifier: GPL-2.0-only

#include "decide.h"

#include "../support/text.h"
#include "parameter.h"

namespace ns3::fastcalendar::compare
{
namespace
{

Standing
Judge(const Series& series, const Series& ours, bool timesRun)
{
    using Kind = Standing::Kind;
    if (&series == &ours)
    {
        return {Kind::BASELINE};
    }
    if (series.skippedAfter)
    {
        return {Kind::SKIPPED};
    }
    if (series.cutOffAt)
    {
        return {Kind::CUT_OFF, {}, {}, {}, *series.cutOffAt / Median(ours.wall)};
    }
    const Ratio wall = PairedRatio(series.wall, ours.wall);
    const Kind side = wall.value > 1 ? Kind::SLOWER : Kind::FASTER;
    return {wall.IsMeasurable() ? side : Kind::LEVEL, wall, PairedRatio(series.cpu, ours.cpu),
            timesRun ? std::optional(PairedRatio(series.run, ours.run)) : std::nullopt};
}

} // namespace

Conclusion
Conclude(const Comparison& comparison)
{
    Conclusion conclusion;
    conclusion.timesRun =
        comparison.Ours().events >= FEWEST_EVENTS_TO_TIME * comparison.simulations;
    double least = 1;
    for (const Series& series : comparison.series)
    {
        const Standing standing = Judge(series, comparison.Ours(), conclusion.timesRun);
        if (standing.kind == Standing::Kind::FASTER && standing.wall->value < least)
        {
            least = standing.wall->value;
            conclusion.fastest = conclusion.standings.size();
        }
        conclusion.standings.push_back(standing);
    }
    return conclusion;
}

std::optional<std::string>
CutOffBelow(const std::vector<Comparison>& finished, size_t series, const std::string& value)
{
    for (const Comparison& earlier : finished)
    {
        const std::optional<double> number = AsNumber(earlier.value);
        if (earlier.series[series].cutOffAt && number && AsNumber(value) > number)
        {
            return earlier.value;
        }
    }
    return std::nullopt;
}

std::string
NameOf(const Series& series)
{
    return ShortName(series.scheduler) +
           (series.allocator.empty() ? "" : " + " + fs::path(series.allocator).filename().string());
}

} // namespace ns3::fastcalendar::compare
