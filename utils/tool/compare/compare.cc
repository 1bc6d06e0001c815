// SPDX-License-Identifier: GPL-2.0-only

#include "compare.h"

#include "../support/probed-run.h"
#include "../support/starting-point.h"
#include "../support/statistics.h"
#include "../support/text.h"

#include <fmt/core.h>
#include <nlohmann/json.hpp>
#include <set>

namespace ns3::fastcalendar
{
namespace
{

/// Added to the cut-off, so that a hiccup does not end a short run.
constexpr double GRACE_SECONDS = 2;
/// The probe reads its clock seldom, so it cannot time Simulator::Run on fewer events.
constexpr uint64_t FEWEST_EVENTS_TO_TIME = 100000;

struct Series
{
    std::string scheduler;
    std::vector<double> wall{};
    std::vector<double> cpu{};
    std::vector<double> run{};
    std::vector<double> peakBytes{};
    uint64_t events = 0;
    std::optional<double> cutOffAt{};
};

struct Comparison
{
    std::vector<Series> series; ///< Ours first.
    std::set<uint64_t> eventCounts;

    const Series& Ours() const
    {
        return series.front();
    }

    bool TimesRun() const
    {
        return Ours().events >= FEWEST_EVENTS_TO_TIME;
    }
};

void
Record(Series& series, const ProbedRun& run)
{
    if (run.GetExit().cutOff)
    {
        series.cutOffAt = run.GetExit().wallSeconds;
        return;
    }
    if (!run.GetExit().Succeeded())
    {
        throw std::runtime_error("under " + series.scheduler + " the program fails with " +
                                 run.DescribeFailure());
    }
    if (!run.Doubt().empty())
    {
        throw std::runtime_error("the run did not use " + series.scheduler + ": " + run.Doubt());
    }
    series.wall.push_back(run.GetExit().wallSeconds);
    series.cpu.push_back(run.GetExit().cpuSeconds);
    series.run.push_back(run.RunSeconds());
    series.peakBytes.push_back(static_cast<double>(run.GetExit().peakBytes));
    series.events = run.Events();
}

Comparison
Measure(const Program& program, const CompareOptions& options)
{
    Comparison comparison;
    for (const std::string& scheduler : OursAnd(options.schedulers, StockSchedulers()))
    {
        comparison.series.push_back({scheduler});
    }
    StartingPoint input;
    const size_t count = comparison.series.size();
    for (size_t turn = 0; turn < options.repeats * count; ++turn)
    {
        // Each round starts one further on, so that no scheduler always follows the same other.
        const size_t round = turn / count;
        Series& series = comparison.series[(turn + round) % count];
        if (series.cutOffAt)
        {
            continue;
        }
        const std::string label = fmt::format("Round {} of {}, {}", round + 1, options.repeats,
                                              ShortName(series.scheduler));
        ProbedRun::Request request{program, mode::COUNT, series.scheduler, label, &input};
        if (series.scheduler != OURS)
        {
            request.limitSeconds = options.cutoff * Median(comparison.Ours().wall) + GRACE_SECONDS;
        }
        Record(series, ProbedRun(request));
        if (!series.cutOffAt)
        {
            comparison.eventCounts.insert(series.events);
        }
    }
    return comparison;
}

std::string
Describe(const Ratio& ratio)
{
    return fmt::format("{:.2f}x ({:.2f} to {:.2f})", ratio.value, ratio.low, ratio.high);
}

std::string
Conclusion(const Series& rival, const Series& ours)
{
    if (rival.cutOffAt)
    {
        return fmt::format("cut off after {}, so FastCalendar is over {:.1f}x as fast",
                           Duration(*rival.cutOffAt), *rival.cutOffAt / Median(ours.wall));
    }
    const Ratio ratio = PairedRatio(rival.wall, ours.wall);
    if (!ratio.IsMeasurable())
    {
        return "no measurable difference, " + Describe(ratio);
    }
    return ratio.value > 1 ? "FastCalendar is faster, " + Describe(ratio)
                           : "FastCalendar is SLOWER, " + Describe(ratio);
}

std::string
Words(const Comparison& comparison)
{
    const Series& ours = comparison.Ours();
    std::vector<std::vector<std::string>> times{
        {"Scheduler", "Wall", "Spread", "CPU", "Simulator::Run", "Peak memory", "Events handled"}};
    std::vector<std::vector<std::string>> ratios{
        {"Against", "Whole program", comparison.TimesRun() ? "Simulator::Run alone" : ""}};
    for (const Series& series : comparison.series)
    {
        const std::string name = ShortName(series.scheduler);
        if (!series.cutOffAt)
        {
            times.push_back(
                {name, Duration(Median(series.wall)),
                 fmt::format("{:.0f}%", 100 * Spread(series.wall)), Duration(Median(series.cpu)),
                 comparison.TimesRun() ? Duration(Median(series.run)) : "-",
                 fmt::format("{:.0f} MB", Median(series.peakBytes) / 1e6), Grouped(series.events)});
        }
        if (&series != &ours)
        {
            ratios.push_back({name, Conclusion(series, ours),
                              comparison.TimesRun() && !series.cutOffAt
                                  ? Describe(PairedRatio(series.run, ours.run))
                                  : ""});
        }
    }
    std::string words = fmt::format(
        "Medians of {} interleaved runs\n{}\nTheir wall time over ours, with a 95% interval\n{}",
        ours.wall.size(), Table(times), Table(ratios, 3));
    if (comparison.eventCounts.size() > 1)
    {
        words += "\nWarning: the runs did not all handle the same number of events. Try "
                 "fast-calendar validate.\n";
    }
    return words + (Ns3HasLogging() ? std::string("\n") + LOGGING_NOTE : "");
}

Json
ToJson(const Ratio& ratio)
{
    return {{"value", ratio.value},
            {"low", ratio.low},
            {"high", ratio.high},
            {"measurable", ratio.IsMeasurable()}};
}

Json
ToJson(const Comparison& comparison, const Program& program)
{
    const Series& ours = comparison.Ours();
    Json json{{"program", program},
              {"ns3HasLogging", Ns3HasLogging()},
              {"sameEventCounts", comparison.eventCounts.size() == 1}};
    for (const Series& series : comparison.series)
    {
        Json& entry = json["schedulers"][series.scheduler];
        entry = {{"events", series.events},    {"cutOff", series.cutOffAt.has_value()},
                 {"wallSeconds", series.wall}, {"cpuSeconds", series.cpu},
                 {"runSeconds", series.run},   {"peakBytes", series.peakBytes}};
        if (&series != &ours && !series.cutOffAt)
        {
            entry["wallRatio"] = ToJson(PairedRatio(series.wall, ours.wall));
            entry["cpuRatio"] = ToJson(PairedRatio(series.cpu, ours.cpu));
            entry["runRatio"] =
                comparison.TimesRun() ? ToJson(PairedRatio(series.run, ours.run)) : Json();
        }
    }
    return json;
}

std::string
PlotScript(const Comparison& comparison, const Program& program)
{
    std::vector<Bar> bars;
    for (const Series& series : comparison.series)
    {
        const double wall = series.cutOffAt ? *series.cutOffAt : Median(series.wall);
        const std::string label = series.cutOffAt ? "cut off"
                                                  : fmt::format("{} ± {:.0f}%", Duration(wall),
                                                                100 * Spread(series.wall));
        bars.push_back({ShortName(series.scheduler), wall, label});
    }
    return "set title " + PlotText(Shortened(Joined(program), 90)) +
           "\nset xlabel 'Wall seconds, the median (lower is faster)'\n" + PlotBars(bars);
}

} // namespace

int
Compare(const Program& program, const CompareOptions& options, const Report& report)
{
    const Comparison comparison = Measure(program, options);
    report.Say(Words(comparison));
    report.WriteJson(ToJson(comparison, program));
    report.Plot(PlotScript(comparison, program), 800, 360);
    return EXIT_SUCCESS;
}

} // namespace ns3::fastcalendar
