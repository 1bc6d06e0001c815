// SPDX-License-Identifier: GPL-2.0-only

#include "../support/text.h"
#include "report.h"

#include <nlohmann/json.hpp>

namespace ns3::fastcalendar
{
namespace
{

Json
RiseJson(const std::optional<Rise>& rise)
{
    return rise ? Json{{"fromSeconds", rise->from}, {"toSeconds", rise->to}} : Json();
}

Json
TroubleJson(const Trouble& trouble)
{
    constexpr std::array KINDS{"",     "slow", "no-stop", "clock-stopped", "event-not-returned",
                               "crash"};
    if (trouble.kind == Trouble::NONE)
    {
        return {};
    }
    return {{"kind", KINDS[trouble.kind]},
            {"events", trouble.events},
            {"atSeconds", trouble.at},
            {trouble.kind == Trouble::SLOW ? "secondsLeft" : "stuckSeconds", trouble.wallSeconds}};
}

void
AddLists(Json& json, const ProfileFacts& facts, const Diagnosis& diagnosis)
{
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
                                 {"longestSeconds", type.longestSeconds},
                                 {"costRise", RiseJson(type.rise)},
                                 {"pendingAtPeak", type.pendingAtPeak},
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
    for (const auto& point : diagnosis.timeline)
    {
        json["timeline"].push_back({{"seconds", point.simulated},
                                    {"pending", point.pending},
                                    {"eventsPerSecond", point.eventsPerSecond},
                                    {"residentBytes", point.residentBytes}});
    }
    for (const PendingEvent& event : facts.profile->nextEvents)
    {
        json["pendingAt"].push_back({{"timestamp", event.ts},
                                     {"uid", event.uid},
                                     {"context", event.context},
                                     {"type", facts.names.at(event.type)},
                                     {"cancelled", event.cancelled}});
    }
}

} // namespace

Json
ProfileJson(const ProfileFacts& facts, const Diagnosis& diagnosis)
{
    const Profile& profile = *facts.profile;
    const auto& estimate = diagnosis.estimate;
    Json json{{"program", facts.program},
              {"trouble", TroubleJson(diagnosis.trouble)},
              {"queueShare", estimate ? Json(estimate->queueShare) : Json()},
              {"speedUp", estimate ? Json(estimate->speedUp) : Json()},
              {"speedUpRange", estimate ? Json{estimate->low, estimate->high} : Json()},
              {"replayIsSample", facts.replayIsSample},
              {"replayNsPerEvent", Json::object()},
              {"wallSeconds",
               {{"setUp", diagnosis.phases.setUp},
                {"events", diagnosis.phases.events},
                {"between", diagnosis.phases.between},
                {"after", diagnosis.phases.after}}},
              {"slowdown", RiseJson(diagnosis.slowdown)},
              {"memory",
               {{"atStartBytes", diagnosis.memory.atStart},
                {"peakBytes", diagnosis.memory.peak},
                {"grows", diagnosis.memory.grows},
                {"queueExplains", diagnosis.memory.queueExplains}}},
              {"simulatedSeconds", facts.Simulated(profile.now)},
              {"executed", facts.Executed()},
              {"scheduled", profile.inserted},
              {"zeroDelays", profile.delays[0]},
              {"ties", profile.ties},
              {"cancelled", profile.cancelled},
              {"removed", profile.removed},
              {"inThePast", profile.inThePast},
              {"peakPending", profile.peakPending},
              {"meanPending", Share(profile.pendingSum, profile.work.events)},
              {"warnings", Warnings(facts, diagnosis)},
              {"notes", Notes(facts, diagnosis)},
              {"calendar",
               {{"buckets", profile.health.buckets},
                {"widthSeconds", facts.Simulated(profile.health.width)},
                {"resizes", profile.health.resizes},
                {"widthChanges", profile.health.widthChanges},
                {"yearWraps", profile.health.yearWraps},
                {"splits", profile.health.splits},
                {"occupancy", Json::array()}}}};
    for (const Score& score : facts.replay ? facts.replay->scores : std::vector<Score>())
    {
        const std::optional<double> time = score.Time();
        json["replayNsPerEvent"][score.scheduler] = time ? Json(*time) : Json();
    }
    AddLists(json, facts, diagnosis);
    return json;
}

Json
ProfilePlotData(const ProfileFacts& facts, const Diagnosis& diagnosis)
{
    constexpr size_t TITLE_WIDTH = 110;
    constexpr size_t NAME_WIDTH = 60;
    constexpr size_t BARS = 5;
    Json data{{"command", Shortened(Joined(facts.program), TITLE_WIDTH)}};
    for (const char* list : {"timeline", "occupancy", "shares", "names"})
    {
        data[list] = Json::array();
    }
    for (const auto& point : diagnosis.timeline)
    {
        data["timeline"].push_back(
            {point.simulated, point.eventsPerSecond, point.pending, point.residentBytes});
    }
    for (const auto& range : diagnosis.occupancy)
    {
        data["occupancy"].push_back({range.to, range.buckets, range.poisson});
    }
    for (size_t i = 0; i < std::min(BARS, diagnosis.types.size()); ++i)
    {
        data["shares"].push_back(
            {i, 100 * Share(diagnosis.types[i].seconds, diagnosis.phases.events)});
        data["names"].push_back(Shortened(diagnosis.types[i].name, NAME_WIDTH));
    }
    return data;
}

} // namespace ns3::fastcalendar
