// SPDX-License-Identifier: GPL-2.0-only

#include "bench.h"

#include "../support/statistics.h"
#include "../support/text.h"

#include <fmt/core.h>
#include <map>
#include <nlohmann/json.hpp>

namespace ns3::fastcalendar
{
namespace
{

using Rows = std::vector<std::vector<std::string>>;

struct Results
{
    std::vector<std::string> schedulers;
    std::vector<Contest> contests;
};

/// Our lead over some rivals, across a group of loads.
struct Lead
{
    std::string group;
    std::string over;
    double mean;
    double worst;
    std::string worstLoad;
};

std::vector<Lead>
Leads(const Results& results)
{
    const std::map<std::string, std::vector<std::string>> rivals{
        {"ns-3's fastest", StockSchedulers()}, {"the radix heap", {RADIX_HEAP}}};
    std::vector<Lead> leads;
    for (const auto& [over, names] : rivals)
    {
        for (const char* group : {"hold", "case", "replay"})
        {
            Lead lead{group, over, 0, INFINITY, ""};
            std::vector<double> ratios;
            for (const Contest& contest : results.contests)
            {
                const std::optional<double> ratio = contest.LeadOver(names);
                if (contest.group == group && ratio)
                {
                    ratios.push_back(*ratio);
                    lead.worstLoad = *ratio < lead.worst
                                         ? contest.name + ", " + Grouped(contest.pending)
                                         : lead.worstLoad;
                    lead.worst = std::min(lead.worst, *ratio);
                }
            }
            if (!ratios.empty())
            {
                lead.mean = GeometricMean(ratios);
                leads.push_back(lead);
            }
        }
    }
    return leads;
}

std::string
TimeCell(const Score& score)
{
    const std::optional<double> time = score.Time();
    if (!time)
    {
        return score.unsuited ? "-" : score.crashed ? "crashed" : "cut off";
    }
    const std::string spread =
        score.cutOff ? "*" : fmt::format("{:.0f}%", 100 * Spread(score.nanoseconds));
    return fmt::format("{}{:.{}f} {:>3}", score.orderDiffers ? "!" : "", *time, *time < 100 ? 1 : 0,
                       spread);
}

std::string
RatioCell(std::optional<double> ratio)
{
    return ratio ? fmt::format("{:.1f}x", *ratio) : "-";
}

/// One row for each load on which any cell has something to say.
Rows
Tabulate(const Results& results, const std::function<std::string(const Score&)>& cell)
{
    Rows rows{{"Load", "Pending"}};
    for (const std::string& scheduler : results.schedulers)
    {
        rows[0].push_back(ShortName(scheduler));
    }
    for (const Contest& contest : results.contests)
    {
        std::vector<std::string> row{contest.name, Grouped(contest.pending)};
        std::transform(contest.scores.begin(), contest.scores.end(), std::back_inserter(row), cell);
        if (std::any_of(row.begin() + 2, row.end(), [](const auto& text) { return !text.empty(); }))
        {
            rows.push_back(row);
        }
    }
    return rows;
}

std::string
Words(const Results& results)
{
    Rows times = Tabulate(results, TimeCell);
    times[0].insert(times[0].end(), {"vs ns-3", "vs radix"});
    for (size_t i = 0; i < results.contests.size(); ++i)
    {
        const Contest& contest = results.contests[i];
        times[i + 1].insert(times[i + 1].end(), {RatioCell(contest.LeadOver(StockSchedulers())),
                                                 RatioCell(contest.LeadOver({RADIX_HEAP}))});
    }
    std::string words =
        "CPU nanoseconds per event: the median, and half the range of the repeats\n" +
        Table(times) +
        "  * cut off, and timed that far   ! order differs from FastCalendar's   - cannot run this "
        "load\n";

    const std::map<std::string, Rows> extras{
        {"Peak bytes per pending event",
         Tabulate(results,
                  [](const Score& score) {
                      return score.bytesPerEvent ? fmt::format("{:.1f}", *score.bytesPerEvent) : "";
                  })},
        {"Longest single call", Tabulate(results, [](const Score& score) {
             return score.longestCallSeconds ? Duration(*score.longestCallSeconds) : "";
         })}};
    for (const auto& [title, rows] : extras)
    {
        words += rows.size() > 1 ? "\n" + title + "\n" + Table(rows) : "";
    }

    Rows leads{{"Over", "Loads", "Worst load", "Worst", "Geometric mean"}};
    for (const Lead& lead : Leads(results))
    {
        leads.push_back({lead.over, lead.group, lead.worstLoad, fmt::format("{:.2f}x", lead.worst),
                         fmt::format("{:.2f}x", lead.mean)});
    }
    return words + (leads.size() > 1 ? "\nFastCalendar's lead\n" + Table(leads, 3) : "");
}

Json
OrNull(std::optional<double> value)
{
    return value ? Json(*value) : Json(nullptr);
}

Json
ToJson(const Results& results, const BenchOptions& options, bool logging)
{
    Json json{{"interface", options.rules.throughSimulator ? "Simulator" : "Scheduler"},
              {"ns3HasLogging", logging},
              {"seed", options.loads.seed},
              {"loads", Json::array()},
              {"leads", Json::array()}};
    for (const Contest& contest : results.contests)
    {
        Json scores;
        for (const Score& score : contest.scores)
        {
            scores[score.scheduler] = {
                {"nsPerEvent", OrNull(score.Time())},
                {"repeats", score.nanoseconds},
                {"unsuited", score.unsuited},
                {"cutOff", score.cutOff},
                {"crashed", score.crashed},
                {"checksum",
                 score.checksum ? Json(fmt::format("{:016x}", *score.checksum)) : Json()},
                {"orderDiffers", score.orderDiffers},
                {"bytesPerEvent", OrNull(score.bytesPerEvent)},
                {"longestCallSeconds", OrNull(score.longestCallSeconds)}};
        }
        json["loads"].push_back({{"group", contest.group},
                                 {"name", contest.name},
                                 {"pending", contest.pending},
                                 {"schedulers", scores}});
    }
    for (const Lead& lead : Leads(results))
    {
        json["leads"].push_back({{"over", lead.over},
                                 {"group", lead.group},
                                 {"geometricMean", lead.mean},
                                 {"worst", lead.worst},
                                 {"worstLoad", lead.worstLoad}});
    }
    return json;
}

/// One panel with a series for each scheduler: lines over size, or points in a column per load.
std::string
Panel(const Results& results, const std::vector<const Contest*>& contests, bool bySize)
{
    std::string script =
        bySize ? "set logscale x; set format x '%.0s%c'; set xlabel 'Pending events'\n"
               : fmt::format("unset logscale x; unset xlabel; set xrange [-0.6:{}-0.4]; set xtics "
                             "rotate by 35 right ()\n",
                             contests.size());
    for (size_t i = 0; i < contests.size() && !bySize; ++i)
    {
        script += fmt::format("set xtics add ({} {})\n", PlotText(contests[i]->name), i);
    }
    std::string plots = "plot NaN notitle";
    for (size_t s = 0; s < results.schedulers.size(); ++s)
    {
        script += fmt::format("$series{} << END\n", s);
        for (size_t i = 0; i < contests.size(); ++i)
        {
            script += fmt::format("{} {}\n", bySize ? contests[i]->pending : i,
                                  contests[i]->scores[s].Time().value_or(NAN));
        }
        script += "END\n";
        const std::string name = ShortName(results.schedulers[s]);
        plots += fmt::format(", $series{} with {} pt {} ps {} lw {} lc rgb {} title {}", s,
                             bySize ? "linespoints" : "points", s == 0 ? 5 : 7, bySize ? 0.6 : 0.9,
                             s == 0 ? 3 : 1.5, PlotColour(name), PlotText(name));
    }
    return script + plots + "\n";
}

/// The first load over its sizes, beside the replays or else all the other loads.
std::string
PlotScript(const Results& results)
{
    std::vector<const Contest*> sized;
    std::vector<const Contest*> others;
    const bool hasReplays = results.contests.back().group == "replay";
    for (const Contest& contest : results.contests)
    {
        if (contest.group != "replay" && contest.name == results.contests.front().name)
        {
            sized.push_back(&contest);
        }
        else if (!hasReplays || contest.group == "replay")
        {
            others.push_back(&contest);
        }
    }
    if (sized.size() == 1)
    {
        others.insert(others.begin(), sized.front());
        sized.clear();
    }
    std::string script =
        fmt::format("set multiplot layout 1,{} margins 0.09,0.83,0.2,0.88 spacing 0.07\n",
                    sized.empty() || others.empty() ? 1 : 2) +
        "set logscale y; set yrange [2:3000]; set ylabel 'CPU ns per event (lower is faster)'\n"
        "set key at screen 0.84,0.88 left top samplen 1 Left reverse\n";
    if (!sized.empty())
    {
        script += "set title " + PlotText("Load: " + sized.front()->name) + "\n" +
                  Panel(results, sized, true) + "unset key; unset ylabel\n";
    }
    if (!others.empty())
    {
        script += fmt::format("set title '{}'\n",
                              hasReplays ? "Replays of real simulations" : "Each load") +
                  Panel(results, others, false);
    }
    return script + "unset multiplot";
}

/// Heap and Calendar have known faults. Any other scheduler that disagrees voids the figures.
bool
IsSound(const Results& results)
{
    return std::all_of(
        results.contests.begin(), results.contests.end(), [](const Contest& contest) {
            return !contest.scores.front().crashed &&
                   std::none_of(contest.scores.begin(), contest.scores.end(),
                                [](const Score& score) {
                                    return score.orderDiffers && score.scheduler != HEAP &&
                                           score.scheduler != "ns3::CalendarScheduler";
                                });
        });
}

} // namespace

int
Bench(const BenchOptions& options, const Report& report)
{
    RegisterYardsticks();
    std::vector<std::string> usual = StockSchedulers();
    usual.insert(usual.end(), {BOOST_HEAP, RADIX_HEAP, RING});
    Results results{OursAnd(options.schedulers, usual), {}};
    std::for_each(results.schedulers.begin(), results.schedulers.end(), FactoryFor);
    const std::vector<Load> loads = SelectLoads(options.loads);
    for (size_t i = 0; i < loads.size(); ++i)
    {
        Progress progress;
        const auto announce = [&](const std::string& scheduler) {
            progress.Show(fmt::format("Load {} of {}, {}: {}", i + 1, loads.size(), loads[i].name,
                                      ShortName(scheduler)));
        };
        if (const auto contest = RunContest(loads[i], results.schedulers, options.rules, announce))
        {
            results.contests.push_back(*contest);
        }
    }
    if (results.contests.empty())
    {
        throw std::runtime_error(
            "--simulator cannot run peeks, removals or traces, and no other load was named");
    }

    const bool logging = Ns3HasLogging();
    const bool sound = IsSound(results);
    report.Say(Words(results) + (logging ? std::string("\n") + LOGGING_NOTE : "") +
               (sound ? "" : "\nFAILED: the schedulers do not agree on the order of events.\n"));
    report.WriteJson(ToJson(results, options, logging));
    report.Plot(PlotScript(results), 1000, 460);
    return sound ? EXIT_SUCCESS : EXIT_FAILURE;
}

} // namespace ns3::fastcalendar
