// SPDX-License-Identifier: GPL-2.0-only

#include "../support/text.h"
#include "diagnosis.h"

#include <fmt/core.h>
#include <nlohmann/json.hpp>

namespace ns3::fastcalendar
{
namespace
{

std::string
PendingPanel(const Diagnosis& diagnosis)
{
    const Profile& profile = diagnosis.findings->profile;
    std::string script = "$pending << END\n";
    for (const PopulationPoint& point : profile.timeline)
    {
        script += fmt::format("{} {}\n", diagnosis.Seconds(point.ts), point.pending);
    }
    return script + fmt::format("END\nset title 'Pending events'; set xlabel 'Simulated seconds'; "
                                "set format y '%.10g'\n"
                                "set xrange [0:{}]; set yrange [0:{}]\n"
                                "plot $pending with filledcurves y=0 lc rgb '#cfe3f0' notitle, '' "
                                "with lines lc rgb '#0072B2' notitle\n",
                                std::max(diagnosis.Seconds(diagnosis.findings->evidence.now), 1e-9),
                                1.1 * static_cast<double>(profile.peakPending));
}

std::string
DelayPanel(const Diagnosis& diagnosis)
{
    const Profile& profile = diagnosis.findings->profile;
    const auto& delays = diagnosis.delays;
    double highest = 1;
    std::string script = "$delays << END\n";
    for (const auto& range : delays)
    {
        const double percent = 100 * Share(range.events, profile.inserted);
        highest = std::max(highest, percent);
        script += fmt::format("{} {} {}\n", range.fromSeconds, range.toSeconds, percent);
    }
    return script + fmt::format("END\nset title 'Delays ({:.2g}% are zero, and not drawn)'; set "
                                "xlabel 'Delay'; set format y '%g%%'\n"
                                "set logscale x; set format x '%.0s %cs'; set xtics 100; unset "
                                "mxtics; set xrange [{}:{}]; set yrange [0:{}]\n"
                                "plot NaN notitle, $delays using 1:3:($1*1.06):($2/1.06):(0):3 "
                                "with boxxyerror lc rgb '#0072B2' notitle\n"
                                "unset logscale x; set format xy '%h'; set xtics autofreq\n",
                                100 * Share(profile.delays[0], profile.inserted),
                                delays.empty() ? 1e-9 : delays.front().fromSeconds / 10,
                                delays.empty() ? 1 : delays.back().toSeconds * 10, 1.1 * highest);
}

std::string
OccupancyPanel(const Diagnosis& diagnosis)
{
    if (diagnosis.occupancy.empty())
    {
        return "set title 'Bucket occupancy: no bucket was in use'; unset xlabel; set xrange "
               "[0:1]; set yrange [0:1]; plot NaN notitle\n";
    }
    std::string script = "$occupancy << END\n";
    for (const auto& range : diagnosis.occupancy)
    {
        script += fmt::format("{} {} {}\n", range.to, range.buckets, range.poisson);
    }
    return script +
           fmt::format(
               "END\nset title 'Bucket occupancy'; set xlabel 'Events in a bucket, up to'; set "
               "ylabel 'Buckets'\n"
               "set xrange [-0.6:{}-0.4]; set yrange [0:*]; set offsets 0,0,graph 0.2,0; set "
               "boxwidth 0.8; set key top right\n"
               "plot $occupancy using 0:2:xtic(1) with boxes lc rgb '#0072B2' title 'Measured', "
               "'' using 0:3 with linespoints pt 7 lw 2 lc rgb '#E69F00' title 'Poisson, same "
               "mean'\n"
               "unset ylabel; unset offsets; unset xtics; set xtics nomirror out autofreq\n",
               diagnosis.occupancy.size());
}

std::string
ReplayPanel(const Diagnosis& diagnosis)
{
    std::vector<Bar> bars;
    for (const Score& score : diagnosis.replay ? diagnosis.replay->scores : std::vector<Score>())
    {
        if (const std::optional<double> time = score.Time())
        {
            bars.push_back({ShortName(score.scheduler), *time, fmt::format("{:.0f} ns", *time)});
        }
    }
    return "set title 'Cost of this run, replayed'; set xlabel 'CPU ns per event (lower is "
           "faster)'\n" +
           PlotBars(bars);
}

void
AddLists(Json& json, const Diagnosis& diagnosis)
{
    const Profile& profile = diagnosis.findings->profile;
    for (const char* list : {"delays", "types", "timeline", "pendingAt"})
    {
        json[list] = Json::array();
    }
    for (const auto& range : diagnosis.delays)
    {
        json["delays"].push_back({{"fromSeconds", range.fromSeconds},
                                  {"toSeconds", range.toSeconds},
                                  {"events", range.events}});
    }
    for (const auto& type : diagnosis.types)
    {
        json["types"].push_back({{"name", type.name},
                                 {"executed", type.executed},
                                 {"seconds", type.seconds},
                                 {"cancelled", type.cancelled},
                                 {"cancelledInQueue", type.cancelledInQueue},
                                 {"removed", type.removed}});
    }
    for (const auto& range : diagnosis.occupancy)
    {
        json["calendar"]["occupancy"].push_back({{"from", range.from},
                                                 {"to", range.to},
                                                 {"buckets", range.buckets},
                                                 {"poisson", range.poisson}});
    }
    for (const PopulationPoint& point : profile.timeline)
    {
        json["timeline"].push_back(
            {{"seconds", diagnosis.Seconds(point.ts)}, {"pending", point.pending}});
    }
    for (const auto& [event, type, cancelled] : profile.nextEvents)
    {
        json["pendingAt"].push_back({{"timestamp", event.ts},
                                     {"uid", event.uid},
                                     {"context", event.context},
                                     {"type", diagnosis.types[type].name},
                                     {"cancelled", cancelled}});
    }
}

} // namespace

Json
ProfileJson(const Diagnosis& diagnosis)
{
    const auto& [evidence, profile] = *diagnosis.findings;
    const auto& estimate = diagnosis.estimate;
    Json json{{"program", diagnosis.program},
              {"queueShare", estimate ? Json(estimate->queueShare) : Json()},
              {"speedUp", estimate ? Json(estimate->speedUp) : Json()},
              {"replayIsSample", profile.traceIsSample},
              {"replayNsPerEvent", Json::object()},
              {"executed", evidence.executed},
              {"scheduled", profile.inserted},
              {"zeroDelays", profile.delays[0]},
              {"ties", profile.ties},
              {"cancelled", profile.cancelled},
              {"removed", profile.removed},
              {"inThePast", profile.inThePast},
              {"peakPending", profile.peakPending},
              {"meanPending", profile.pendingSum / static_cast<double>(evidence.executed)},
              {"warnings", diagnosis.warnings},
              {"notes", diagnosis.notes},
              {"calendar",
               {{"buckets", profile.health.buckets},
                {"widthSeconds", diagnosis.Seconds(profile.health.width)},
                {"resizes", profile.resizes},
                {"widthChanges", profile.widthChanges},
                {"yearWraps", profile.yearWraps},
                {"splits", profile.splits},
                {"occupancy", Json::array()}}}};
    for (const Score& score : diagnosis.replay ? diagnosis.replay->scores : std::vector<Score>())
    {
        const std::optional<double> time = score.Time();
        json["replayNsPerEvent"][score.scheduler] = time ? Json(*time) : Json();
    }
    AddLists(json, diagnosis);
    return json;
}

std::string
ProfilePlot(const Diagnosis& diagnosis)
{
    return "set multiplot layout 2,2 title " + PlotText(Shortened(Joined(diagnosis.program), 110)) +
           " margins 0.07,0.97,0.08,0.9 spacing 0.13,0.15\n" + PendingPanel(diagnosis) +
           DelayPanel(diagnosis) + OccupancyPanel(diagnosis) + ReplayPanel(diagnosis) +
           "unset multiplot";
}

} // namespace ns3::fastcalendar
