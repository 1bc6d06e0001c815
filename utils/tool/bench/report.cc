// SPDX-License-Identifier: GPL-2.0-only

#include "report.h"

#include "../support/provenance.h"
#include "../support/schedulers.h"
#include "../support/statistics.h"
#include "../support/text.h"
#include "../support/timing/yardsticks.h"

#include <fmt/format.h>
#include <map>
#include <nlohmann/json.hpp>

namespace ns3::fastcalendar
{
namespace
{

using Rows = std::vector<std::vector<std::string>>;

std::string
NameOf(const Contest& contest)
{
    return contest.name + ", " + Grouped(contest.pending);
}

std::string
Problems(const Standings& standings)
{
    std::string words;
    for (const Contest* contest : standings.unfinished)
    {
        const Score& ours = contest->scores.front();
        const char* const fate = ours.outOfMemory ? "ran out of memory"
                                 : ours.crashed   ? "crashed"
                                                  : "was cut off, so raise --limit,";
        words += fmt::format("FastCalendar's own run {} on {}.\n", fate, NameOf(*contest));
    }
    if (!standings.ordersAgree)
    {
        words += "FAILED: the schedulers do not agree on the order of events.\n";
    }
    return words.empty() ? "" : "\n" + words;
}

std::string
TimeCell(const Score& score)
{
    const std::optional<double> time = score.Time();
    if (!time)
    {
        return score.unsuited      ? "-"
               : score.outOfMemory ? "no memory"
               : score.crashed     ? "crashed"
                                   : "cut off";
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
Words(const Results& results, const Standings& standings)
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
    for (const Lead& lead : standings.leads)
    {
        leads.push_back({lead.over, lead.group, NameOf(*lead.worstLoad),
                         fmt::format("{:.2f}x", lead.worst), fmt::format("{:.2f}x", lead.mean)});
    }
    return words + (leads.size() > 1 ? "\nFastCalendar's lead\n" + Table(leads, 3) : "");
}

Json
OrNull(std::optional<double> value)
{
    return value ? Json(*value) : Json(nullptr);
}

Json
ToJson(const Results& results, const Standings& standings)
{
    Json json{{"interface", results.throughSimulator ? "Simulator" : "Scheduler"},
              {"ns3HasLogging", results.ns3HasLogging},
              {"seed", results.seed},
              {"loads", Json::array()},
              {"leads", Json::array()},
              {"provenance", Provenance()}};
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
                {"outOfMemory", score.outOfMemory},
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
    for (const Lead& lead : standings.leads)
    {
        json["leads"].push_back({{"over", lead.over},
                                 {"group", lead.group},
                                 {"geometricMean", lead.mean},
                                 {"worst", lead.worst},
                                 {"worstLoad", NameOf(*lead.worstLoad)}});
    }
    return json;
}

/// The first load over its sizes, beside the replays or else all the other loads.
Json
PlotData(const Results& results)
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
    Json data{{"sized_title", "Load: " + results.contests.front().name},
              {"others_title", hasReplays ? "Replays of real simulations" : "Each load"},
              {"sized", Json::array()},
              {"others", Json::array()}};
    for (const std::string& scheduler : results.schedulers)
    {
        data["names"].push_back(ShortName(scheduler));
        data["colours"].push_back(ColourOf(ShortName(scheduler)));
    }
    const auto rowOf = [](const Contest& contest) {
        Json row = Json::array({contest.pending});
        for (const Score& score : contest.scores)
        {
            row.push_back(OrNull(score.Time()));
        }
        return row;
    };
    for (const Contest* contest : sized)
    {
        data["sized"].push_back(rowOf(*contest));
    }
    for (const Contest* contest : others)
    {
        data["others"].push_back(rowOf(*contest));
        data["other_names"].push_back(contest->name);
    }
    return data;
}

} // namespace

void
Publish(const Results& results, const Standings& standings, const Report& report)
{
    report.Say(Words(results, standings) +
               (results.ns3HasLogging ? std::string("\n") + LOGGING_NOTE : "") +
               Problems(standings));
    report.WriteJson(ToJson(results, standings));
    report.Draw("bench", PlotData(results), 1000, 460);
}

} // namespace ns3::fastcalendar
