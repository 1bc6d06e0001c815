// SPDX-License-Identifier: GPL-2.0-only

#include "verdict.h"

#include "../support/text.h"

#include <fmt/core.h>
#include <nlohmann/json.hpp>

namespace ns3::fastcalendar
{
namespace
{

constexpr int FINGERPRINT_RECIPE = 1;

std::string
Describe(const EventRecord& event)
{
    return fmt::format("timestamp {}, uid {}, {}", event.ts, event.uid,
                       event.context == UINT32_MAX ? "no context"
                                                   : fmt::format("context {}", event.context));
}

template <typename List>
std::string
DescribeAt(const List& events, size_t index)
{
    if (index < events.count)
    {
        return Describe(events.items[index]);
    }
    return index == events.count ? "(the queue is empty)" : "";
}

std::string
Describe(const Disagreement& difference, const std::string& reference, const std::string& scheduler)
{
    std::vector<std::vector<std::string>> rows{{"", "Event", reference, scheduler}};
    uint64_t position = difference.position - difference.before.count;
    for (const EventRecord& event : difference.before)
    {
        rows.push_back({"", Grouped(position++), Describe(event), "the same"});
    }
    for (size_t i = 0; i < std::max(difference.expected.count, difference.actual.count); ++i)
    {
        rows.push_back({i == 0 ? ">" : "", Grouped(position++), DescribeAt(difference.expected, i),
                        DescribeAt(difference.actual, i)});
    }
    return Table(rows, 4) + "  The rows after the mark are what each queue held next.\n";
}

std::string
Words(const Verdict& verdict, const ValidateOptions& options)
{
    static const std::array<const char*, 3> outcomes{"Identical", "Different", "Inconclusive"};
    std::string words = fmt::format("{}: {}.\n", outcomes[verdict.outcome], verdict.reason);
    if (verdict.difference)
    {
        words += Describe(*verdict.difference, verdict.reference, options.scheduler);
    }
    if (const auto& fault = verdict.heapFault)
    {
        words += fmt::format("  HeapScheduler got event {} wrong, by its known fault in Remove.\n"
                             "    Heap chose:  {}\n    We chose:    {}\n"
                             "  MapScheduler settled it: it sides with {}.\n",
                             Grouped(fault->position), DescribeAt(fault->actual, 0),
                             DescribeAt(fault->expected, 0), options.scheduler);
    }
    if (!verdict.varyingOutput.empty())
    {
        words += "  The output varies from run to run under the reference too, so it was not "
                 "compared: " +
                 verdict.varyingOutput + ".\n";
    }
    std::vector<std::vector<std::string>> rows;
    for (const Verdict::Timing& run : verdict.runs)
    {
        rows.push_back({run.scheduler + (run.lockstep ? ", with the reference in lockstep" : ""),
                        Duration(run.wallSeconds)});
    }
    return words + Table(rows);
}

template <typename List>
Json
ToJson(const List& events)
{
    Json json = Json::array();
    for (const EventRecord& event : events)
    {
        json.push_back({{"timestamp", event.ts}, {"uid", event.uid}, {"context", event.context}});
    }
    return json;
}

Json
ToJson(const std::optional<Disagreement>& disagreement)
{
    if (!disagreement)
    {
        return nullptr;
    }
    return {{"position", disagreement->position},
            {"before", ToJson(disagreement->before)},
            {"expected", ToJson(disagreement->expected)},
            {"actual", ToJson(disagreement->actual)}};
}

} // namespace

void
Publish(const Verdict& verdict, const Program& program, const ValidateOptions& options,
        const Report& report)
{
    report.Say(Words(verdict, options));

    static const std::array<const char*, 3> outcomes{"identical", "different", "inconclusive"};
    Json json{{"outcome", outcomes[verdict.outcome]},
              {"cause", verdict.cause},
              {"reason", verdict.reason},
              {"program", program},
              {"scheduler", options.scheduler},
              {"reference", verdict.reference},
              {"events", verdict.events},
              {"fingerprintRecipe", FINGERPRINT_RECIPE},
              {"fingerprints", Json::array()},
              {"difference", ToJson(verdict.difference)},
              {"heapFault", ToJson(verdict.heapFault)},
              {"outputVaries", !verdict.varyingOutput.empty()},
              {"runs", Json::array()}};
    for (const uint64_t fingerprint : verdict.fingerprints)
    {
        json["fingerprints"].push_back(fmt::format("{:016x}", fingerprint));
    }
    for (const Verdict::Timing& run : verdict.runs)
    {
        json["runs"].push_back({{"scheduler", run.scheduler},
                                {"lockstep", run.lockstep},
                                {"wallSeconds", run.wallSeconds},
                                {"exitStatus", run.exitCode}});
    }
    report.WriteJson(json);
}

} // namespace ns3::fastcalendar
