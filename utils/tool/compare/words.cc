// SPDX-License-Identifier: GPL-2.0-only

#include "../support/schedulers.h"
#include "../support/text.h"
#include "decide.h"
#include "report.h"

#include <algorithm>
#include <fmt/format.h>

namespace ns3::fastcalendar::compare
{
namespace
{

using Kind = Standing::Kind;
using Row = std::vector<std::string>;

std::string
Describe(const Ratio& ratio)
{
    return fmt::format("{:.2f}x ({:.2f} to {:.2f})", ratio.value, ratio.low, ratio.high);
}

Ratio
Inverse(const Ratio& ratio)
{
    return {1 / ratio.value, 1 / ratio.high, 1 / ratio.low};
}

std::string
Megabytes(const Series& series)
{
    return fmt::format("{:.0f} MB", Median(series.peakBytes) / 1e6);
}

std::string
Percent(double part)
{
    return fmt::format("{:.0f}%", 100 * part);
}

std::string
TimesTable(const Comparison& comparison, bool timesRun)
{
    std::vector<Row> rows{
        {"Scheduler", "Wall", "Spread", "CPU", "Simulator::Run", "Peak memory", "Events handled"}};
    const auto runColumn =
        std::find(rows[0].begin(), rows[0].end(), "Simulator::Run") - rows[0].begin();
    for (const Series& series : comparison.series)
    {
        if (series.IsComplete())
        {
            rows.push_back({NameOf(series), Duration(Median(series.wall)),
                            Percent(Spread(series.wall)), Duration(Median(series.cpu)),
                            Duration(Median(series.run)), Megabytes(series),
                            Grouped(series.events)});
        }
    }
    if (!timesRun)
    {
        for (Row& row : rows)
        {
            row.erase(row.begin() + runColumn);
        }
    }
    return Table(rows);
}

std::string
SchedulerVerdict(const Series& rival, const Standing& standing)
{
    if (rival.cutOffAt)
    {
        return fmt::format("cut off after {}, so FastCalendar is over {:.1f}x as fast",
                           Duration(*rival.cutOffAt), standing.atLeast);
    }
    return (standing.kind == Kind::LEVEL    ? "no measurable difference, "
            : standing.kind == Kind::SLOWER ? "FastCalendar is faster, "
                                            : "FastCalendar is SLOWER, ") +
           Describe(*standing.wall);
}

std::string
AllocatorVerdict(const Series& series, const Standing& standing)
{
    const std::string name = Printable(series.allocator);
    if (series.cutOffAt)
    {
        return fmt::format("{} slows the program: it was cut off after {}.\n", name,
                           Duration(*series.cutOffAt));
    }
    if (standing.kind == Kind::FASTER)
    {
        return fmt::format("{} makes the program {} as fast again. That gain is the allocator's, "
                           "not the scheduler's.\n",
                           name, Describe(Inverse(*standing.wall)));
    }
    return fmt::format("{} {}: the program takes {} as long.\n", name,
                       standing.kind == Kind::LEVEL ? "makes no measurable difference"
                                                    : "is SLOWER than the system's allocator",
                       Describe(*standing.wall));
}

std::string
OneComparison(const Comparison& comparison)
{
    const Conclusion conclusion = Conclude(comparison);
    std::vector<Row> ratios{
        {"Against", "Whole program", conclusion.timesRun ? "Simulator::Run alone" : ""}};
    std::string notes;
    for (size_t i = 1; i < comparison.series.size(); ++i)
    {
        const Series& series = comparison.series[i];
        const Standing& standing = conclusion.standings[i];
        if (series.allocator.empty())
        {
            ratios.push_back({NameOf(series), SchedulerVerdict(series, standing),
                              standing.run ? Describe(*standing.run) : ""});
        }
        else
        {
            notes += '\n' + AllocatorVerdict(series, standing);
        }
    }
    if (!conclusion.timesRun)
    {
        notes += fmt::format("\nSimulator::Run is not timed by itself, since that takes {} events "
                             "in each simulation.\n",
                             Grouped(FEWEST_EVENTS_TO_TIME));
    }
    return TimesTable(comparison, conclusion.timesRun) +
           (ratios.size() > 1
                ? "\nTheir wall time over ours, with a 95% interval\n" + Table(ratios, 3)
                : "") +
           notes;
}

Row
ScalingRow(const std::string& value, const Series& series, const Standing& standing)
{
    const std::string name = NameOf(series);
    if (series.skippedAfter)
    {
        return {value, name, "not tried: cut off at " + *series.skippedAfter};
    }
    if (series.cutOffAt)
    {
        return {value, name, fmt::format("cut off: over {:.1f}x", standing.atLeast),
                "> " + Duration(*series.cutOffAt)};
    }
    const std::string level = standing.kind == Kind::LEVEL ? ", level" : "";
    return {value,
            name,
            standing.wall ? Describe(*standing.wall) + level : "",
            Duration(Median(series.wall)),
            Percent(Spread(series.wall)),
            Duration(Median(series.cpu)),
            Megabytes(series),
            Grouped(series.events)};
}

std::string
Scaling(const Measurements& measured)
{
    std::vector<Row> rows{{*measured.parameter, "Scheduler", "Wall over ours (95%)", "Wall",
                           "Spread", "CPU", "Peak memory", "Events handled"}};
    for (const Comparison& comparison : measured.comparisons)
    {
        const Conclusion conclusion = Conclude(comparison);
        for (size_t i = 0; i < comparison.series.size(); ++i)
        {
            rows.push_back(
                ScalingRow(comparison.value, comparison.series[i], conclusion.standings[i]));
        }
    }
    std::string words = Table(rows, 3);
    if (const Series& last = measured.comparisons[0].series.back(); !last.allocator.empty())
    {
        words +=
            fmt::format("\nWhat {} gains or loses is the allocator's doing, not the scheduler's.\n",
                        Printable(NameOf(last)));
    }
    if (measured.comparisons.size() < measured.planned)
    {
        words += fmt::format("\nStopped early: {} of {} values are finished.\n",
                             measured.comparisons.size(), measured.planned);
    }
    return words;
}

/// With a parameter, that for its last value.
std::string
FastestCommand(const Measurements& measured)
{
    const Comparison& comparison = measured.comparisons.back();
    const Series& fastest = comparison.series[Conclude(comparison).fastest];
    Program command{"fast-calendar", "run"};
    if (fastest.scheduler != OURS)
    {
        command.insert(command.end(), {"--scheduler", fastest.scheduler});
    }
    if (!fastest.allocator.empty())
    {
        command.insert(command.end(), {"--allocator", fastest.allocator});
    }
    command.emplace_back("--");
    command.insert(command.end(), comparison.program.begin(), comparison.program.end());
    const std::string place =
        measured.parameter ? fmt::format(" at {} = {}", *measured.parameter, comparison.value) : "";
    return fmt::format("\nNo setting{} was measurably faster than this one:\n  {}\n",
                       Printable(place), ShellCommand(command));
}

} // namespace

std::string
CompareWords(const Measurements& measured)
{
    const auto& comparisons = measured.comparisons;
    std::string words =
        fmt::format("Medians of {} interleaved runs\n{}", comparisons[0].Ours().wall.size(),
                    measured.parameter ? Scaling(measured) : OneComparison(comparisons[0]));
    if (std::any_of(comparisons.begin(), comparisons.end(),
                    [](const Comparison& one) { return one.eventCounts.size() > 1; }))
    {
        words += "\nWarning: the runs did not all handle the same number of events. Try "
                 "fast-calendar validate.\n";
    }
    return words + (measured.ns3HasLogging ? std::string("\n") + LOGGING_NOTE : "") +
           FastestCommand(measured);
}

} // namespace ns3::fastcalendar::compare
