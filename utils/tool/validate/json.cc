// SPDX-License-Identifier: GPL-2.0-only

#include "../../probe/fingerprint.h"
#include "publish.h"

#include <algorithm>
#include <nlohmann/json.hpp>

namespace ns3::fastcalendar
{

namespace
{

constexpr std::array<const char*, 3> OUTCOMES{"identical", "different", "inconclusive"};

Json
JsonOf(const EventRecord& event)
{
    return {{"timestamp", event.ts}, {"uid", event.uid}, {"context", event.context}};
}

template <size_t CAPACITY>
Json
JsonOf(const BoundedList<EventRecord, CAPACITY>& events)
{
    Json json = Json::array();
    for (const EventRecord& event : events)
    {
        json.push_back(JsonOf(event));
    }
    return json;
}

Json
JsonOf(const Disagreement& disagreement)
{
    return {{"position", disagreement.position},
            {"before", JsonOf(disagreement.before)},
            {"expected", JsonOf(disagreement.expected)},
            {"actual", JsonOf(disagreement.actual)}};
}

Json
JsonOf(const Parting::Event& event)
{
    Json json = JsonOf(event.record);
    json.update({{"number", event.number != 0 ? Json(event.number) : Json()},
                 {"seconds", event.seconds},
                 {"type", event.type}});
    return json;
}

Json
JsonOf(const Parting& parting)
{
    Json json = Json::array();
    for (const Parting::Side& side : parting.sides)
    {
        json.push_back({{"scheduler", side.scheduler},
                        {"action", side.action},
                        {"event", side.action.empty() ? Json() : JsonOf(side.event)},
                        {"caller", side.caller ? JsonOf(*side.caller) : Json()}});
    }
    return json;
}

Json
JsonOf(const Judgement& judgement)
{
    return {{"outcome", OUTCOMES.at(judgement.outcome)},
            {"cause", judgement.cause},
            {"reason", judgement.reason}};
}

/// The process with the most events comes first.
Json
Fingerprints(std::vector<SimulationRow> rows)
{
    std::sort(rows.begin(), rows.end(), [](const SimulationRow& a, const SimulationRow& b) {
        return std::tie(a.events, a.fingerprint) > std::tie(b.events, b.fingerprint);
    });
    Json json = Json::array();
    for (const SimulationRow& row : rows)
    {
        if (row.events > 0)
        {
            json.push_back(FingerprintText(row.fingerprint));
        }
    }
    return json;
}

Json
TimingOf(const RunFacts& run, const std::string& scheduler, bool lockstep)
{
    return {{"scheduler", scheduler},
            {"lockstep", lockstep},
            {"wallSeconds", run.exit.wallSeconds},
            {"exitStatus", run.exit.Code()}};
}

} // namespace

Json
VerdictJson(const Verdict& verdict, const Facts& facts, const Program& program)
{
    Json json = JsonOf(verdict);
    json.update({{"program", program},
                 {"scheduler", facts.options.scheduler},
                 {"reference", facts.reference},
                 {"allocator", facts.options.allocator},
                 {"events", EventsOf(facts.ours)},
                 {"fingerprintRecipe", FINGERPRINT_RECIPE},
                 {"fingerprints", Fingerprints(facts.ours.rows)},
                 {"processes", Json::array()},
                 {"difference",
                  facts.differences.empty() ? Json() : JsonOf(facts.differences.begin()->second)},
                 {"parting", facts.parting ? JsonOf(*facts.parting) : Json()},
                 {"heapFault", facts.heapFault ? JsonOf(*facts.heapFault) : Json()},
                 {"heapTooSlow", facts.heapTooSlow},
                 {"outputVaries", false},
                 {"outputs", Json::array()},
                 {"runs", Json::array({TimingOf(facts.ours, facts.options.scheduler, true)})}});
    for (size_t i = 0; i < facts.ours.rows.size(); ++i)
    {
        json["processes"].push_back(ToJson(facts.ours.rows[i]));
        json["processes"].back().update(JsonOf(verdict.rows[i]));
    }
    for (size_t i = 0; verdict.outputsCompared && i < facts.outputs.size(); ++i)
    {
        const Output& output = facts.outputs[i];
        const ContentMatch& comparison = Deciding(output, facts);
        json["outputs"].push_back({{"name", output.isFile ? output.path : output.name},
                                   {"isFile", output.isFile},
                                   {"bytes", comparison.bytes},
                                   {"lines", comparison.lines},
                                   {"linesSetAside", comparison.linesSetAside},
                                   {"bytesSetAside", comparison.bytesSetAside},
                                   {"setAside", comparison.quotes},
                                   {"reordered", comparison.reordered}});
        if (!comparison.quotes.empty() || comparison.reordered)
        {
            json["outputVaries"] = true;
        }
    }
    if (facts.referenceRun)
    {
        json["runs"].push_back(TimingOf(*facts.referenceRun, facts.reference, false));
    }
    return json;
}

} // namespace ns3::fastcalendar
