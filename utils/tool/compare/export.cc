// SPDX-License-Identifier: GPL-2.0-only

#include "../support/provenance.h"
#include "../support/text.h"
#include "decide.h"
#include "parameter.h"
#include "report.h"

#include <algorithm>
#include <nlohmann/json.hpp>

namespace ns3::fastcalendar::compare
{
namespace
{

/// Characters of the command that fit over a plot.
constexpr size_t LONGEST_TITLE = 90;

Json
ToJson(const std::optional<Ratio>& ratio)
{
    return ratio ? Json{{"value", ratio->value},
                        {"low", ratio->low},
                        {"high", ratio->high},
                        {"measurable", ratio->IsMeasurable()}}
                 : Json();
}

Json
ToJson(const Series& series, const Standing& standing)
{
    Json json{{"events", series.events},
              {"cutOff", series.cutOffAt.has_value()},
              {"skipped", series.skippedAfter.has_value()},
              {"wallSeconds", series.wall},
              {"cpuSeconds", series.cpu},
              {"runSeconds", series.run},
              {"peakBytes", series.peakBytes}};
    if (series.cutOffAt)
    {
        json.update({{"cutOffSeconds", *series.cutOffAt}, {"wallRatioAtLeast", standing.atLeast}});
    }
    if (standing.wall)
    {
        json.update({{"wallRatio", ToJson(standing.wall)},
                     {"cpuRatio", ToJson(standing.cpu)},
                     {"runRatio", ToJson(standing.run)}});
    }
    return json;
}

Json
ToJson(const Comparison& comparison)
{
    const Conclusion conclusion = Conclude(comparison);
    const Series& fastest = comparison.series[conclusion.fastest];
    Json json{{"program", comparison.program},
              {"sameEventCounts", comparison.eventCounts.size() == 1},
              {"runIsTimed", conclusion.timesRun},
              {"fastest",
               {{"scheduler", fastest.scheduler},
                {"allocator", fastest.allocator.empty() ? Json() : Json(fastest.allocator)}}}};
    for (size_t i = 0; i < comparison.series.size(); ++i)
    {
        const Series& series = comparison.series[i];
        Json& entry = series.allocator.empty() ? json["schedulers"][series.scheduler]
                                               : json["allocators"][series.allocator];
        entry = ToJson(series, conclusion.standings[i]);
    }
    return json;
}

/// The median, the least and the most.
std::array<double, 3>
Summary(const std::vector<double>& values, double unit = 1)
{
    const auto [least, most] = std::minmax_element(values.begin(), values.end());
    return {Median(values) / unit, *least / unit, *most / unit};
}

Json
BarsOf(const Comparison& comparison)
{
    std::vector<Bar> bars;
    for (const Series& series : comparison.series)
    {
        if (series.cutOffAt)
        {
            bars.push_back({NameOf(series), *series.cutOffAt, "cut off"});
            continue;
        }
        const auto [median, least, most] = Summary(series.wall);
        bars.push_back({NameOf(series), median, Duration(median), least, most});
    }
    return BarsData(bars);
}

/// One row of $points, whose columns scaling.gnuplot lists.
std::vector<double>
PointOf(double x, const Series& series, const Standing& standing)
{
    std::vector<double> row{x};
    if (series.IsComplete())
    {
        const Ratio ratio = standing.wall.value_or(Ratio{1, 1, 1});
        for (const auto& figures : {Summary(series.wall), Summary(series.peakBytes, 1e6),
                                    std::array{ratio.value, ratio.low, ratio.high}})
        {
            row.insert(row.end(), figures.begin(), figures.end());
        }
    }
    row.resize(1 + 3 * 3, NAN);
    row.insert(row.end(),
               {series.cutOffAt.value_or(NAN), series.cutOffAt ? standing.atLeast : NAN});
    return row;
}

Json
CurvesOf(const Measurements& measured)
{
    const auto& comparisons = measured.comparisons;
    const bool numeric = std::all_of(comparisons.begin(), comparisons.end(),
                                     [](const Comparison& one) { return AsNumber(one.value); });
    // Numbers stand in their order, and other values in the user's.
    std::multimap<double, const Comparison*> axis;
    for (const Comparison& comparison : comparisons)
    {
        axis.emplace(numeric ? *AsNumber(comparison.value) : static_cast<double>(axis.size()),
                     &comparison);
    }
    Json data{{"parameter", *measured.parameter},
              {"numeric", numeric},
              {"any_cut_off", false},
              {"first", axis.begin()->first},
              {"last", axis.rbegin()->first}};
    for (const auto& [x, comparison] : axis)
    {
        const Conclusion conclusion = Conclude(*comparison);
        data["values"].push_back(Shortened(comparison->value, 20));
        for (size_t i = 0; i < comparison->series.size(); ++i)
        {
            const Series& series = comparison->series[i];
            data["any_cut_off"] = data["any_cut_off"] == true || series.cutOffAt;
            data["names"][i] = NameOf(series);
            data["colours"][i] = ColourOf(NameOf(series));
            data["points"][i].push_back(PointOf(x, series, conclusion.standings[i]));
        }
    }
    return data;
}

} // namespace

Json
CompareJson(const Measurements& measured)
{
    Json json{{"program", measured.program},
              {"ns3HasLogging", measured.ns3HasLogging},
              {"provenance", Provenance(measured.executables)}};
    if (!measured.parameter)
    {
        json.update(ToJson(measured.comparisons[0]));
        return json;
    }
    json["parameter"] = *measured.parameter;
    json["complete"] = measured.comparisons.size() == measured.planned;
    for (const Comparison& comparison : measured.comparisons)
    {
        Json entry{{"value", comparison.value}};
        entry.update(ToJson(comparison));
        json["values"].push_back(entry);
    }
    return json;
}

Json
ComparePlotData(const Measurements& measured, const std::optional<std::string>& title)
{
    Json data = measured.parameter ? CurvesOf(measured) : BarsOf(measured.comparisons[0]);
    data["heading"] = title.value_or(Shortened(Joined(measured.program), LONGEST_TITLE));
    data["rounds"] = measured.comparisons[0].Ours().wall.size();
    return data;
}

} // namespace ns3::fastcalendar::compare
