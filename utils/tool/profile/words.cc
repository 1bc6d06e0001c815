// SPDX-License-Identifier: GPL-2.0-only

#include "../support/text.h"
#include "diagnosis.h"

#include <fmt/core.h>
#include <numeric>

namespace ns3::fastcalendar
{
namespace
{

using Rows = std::vector<std::vector<std::string>>;
using EventType = Diagnosis::EventType;

/// A gain below this is lost in the noise of one run to the next.
constexpr double NEGLIGIBLE_SPEED_UP = 1.03;
constexpr size_t TOP_TYPES = 4;
constexpr size_t NAME_WIDTH = 64;

std::string
Percent(double share)
{
    return fmt::format("{:.{}f}%", 100 * share, share > 0 && share < 0.1 ? 1 : 0);
}

std::string
Answer(const Diagnosis& diagnosis)
{
    if (!diagnosis.estimate || !diagnosis.replay)
    {
        return "No estimate of the gain: too little of the run was recorded.\n";
    }
    const auto [share, speedUp] = *diagnosis.estimate;
    std::string words =
        fmt::format("The event queue takes about {} of this run under ns-3's default scheduler.\n",
                    Percent(share));
    words += speedUp < NEGLIGIBLE_SPEED_UP
                 ? "The gain from FastCalendarScheduler would be negligible.\n"
                 : fmt::format("Expect it to run about {:.2f}x as fast on FastCalendarScheduler.\n",
                               speedUp);
    words += "  Replayed, in ns per event:";
    for (const Score& score : diagnosis.replay->scores)
    {
        const std::optional<double> time = score.Time();
        words += fmt::format("  {} {}", ShortName(score.scheduler),
                             time ? fmt::format("{:.0f}", *time) : "-");
    }
    return words + "\n";
}

/// Quantiles of the delays above zero, to the factor of two that the probe keeps.
std::string
DelayQuantiles(const Diagnosis& diagnosis)
{
    const auto& ranges = diagnosis.delays;
    const uint64_t total =
        std::accumulate(ranges.begin(), ranges.end(), uint64_t{0},
                        [](uint64_t sum, const auto& range) { return sum + range.events; });
    std::string words;
    for (const double quantile : {0.1, 0.5, 0.9, 0.99})
    {
        uint64_t seen = 0;
        const auto range = std::find_if(ranges.begin(), ranges.end(), [&](const auto& next) {
            return Share(seen += next.events, total) >= quantile;
        });
        words += range == ranges.end() ? ""
                                       : fmt::format("{}{} under {}", words.empty() ? "" : ", ",
                                                     Percent(quantile), Duration(range->toSeconds));
    }
    return words.empty() ? "none above zero" : words;
}

std::string
Counts(const Diagnosis& diagnosis)
{
    const auto& [evidence, profile] = *diagnosis.findings;
    return Table(
        {{"Executed", fmt::format("{} events, to {} of simulated time", Grouped(evidence.executed),
                                  Duration(diagnosis.Seconds(evidence.now)))},
         {"Pending",
          fmt::format("{} at the peak, {} on average", Grouped(profile.peakPending),
                      Grouped(static_cast<uint64_t>(profile.pendingSum) / evidence.executed))},
         {"Shares", fmt::format("{} zero delays, {} ties, {} cancelled, {} removed",
                                Percent(Share(profile.delays[0], profile.inserted)),
                                Percent(Share(profile.ties, evidence.executed)),
                                Percent(Share(profile.cancelled, evidence.executed)),
                                Percent(Share(profile.removed, profile.inserted)))},
         {"Other delays", DelayQuantiles(diagnosis)}},
        2);
}

std::vector<const EventType*>
Top(const std::vector<EventType>& types, const std::function<double(const EventType&)>& weight)
{
    std::vector<const EventType*> top;
    for (const EventType& type : types)
    {
        if (weight(type) > 0)
        {
            top.push_back(&type);
        }
    }
    std::stable_sort(top.begin(), top.end(),
                     [&](const auto* a, const auto* b) { return weight(*a) > weight(*b); });
    top.resize(std::min(top.size(), TOP_TYPES));
    return top;
}

std::string
Types(const Diagnosis& diagnosis)
{
    const auto& types = diagnosis.types;
    const double seconds =
        std::accumulate(types.begin(), types.end(), 0.0,
                        [](double sum, const auto& type) { return sum + type.seconds; });
    Rows rows;
    const auto section = [&](const char* title, const std::vector<const EventType*>& top) {
        if (!top.empty())
        {
            rows.push_back(rows.empty() ? std::vector<std::string>{title, "Events", "Time",
                                                                   "Cancelled", "Removed"}
                                        : std::vector<std::string>{title});
        }
        for (const EventType* type : top)
        {
            rows.push_back({"  " + Shortened(type->name, NAME_WIDTH),
                            Percent(Share(type->executed, diagnosis.findings->evidence.executed)),
                            Percent(seconds > 0 ? type->seconds / seconds : 0),
                            Grouped(std::max(type->cancelled, type->cancelledInQueue)),
                            Grouped(type->removed)});
        }
    };
    section("Most frequent",
            Top(types, [](const auto& type) { return static_cast<double>(type.executed); }));
    section("Most time (sampled)", Top(types, [](const auto& type) { return type.seconds; }));
    section("Most cancelled", Top(types, [](const auto& type) {
                return static_cast<double>(std::max(type.cancelled, type.cancelledInQueue) +
                                           type.removed);
            }));
    return Table(rows);
}

std::string
Health(const Diagnosis& diagnosis)
{
    const Profile& profile = diagnosis.findings->profile;
    const std::string counts = fmt::format("resizes {}, new widths {}, year wraps {}, splits {}\n",
                                           Grouped(profile.resizes), Grouped(profile.widthChanges),
                                           Grouped(profile.yearWraps), Grouped(profile.splits));
    if (diagnosis.occupancy.empty())
    {
        return "  Calendar: none to show, as the queue is tiny, in order or short-lived; " + counts;
    }
    Rows rows{{"  Events in a bucket, to"}, {"  Buckets"}, {"  Poisson expectation"}};
    for (const auto& range : diagnosis.occupancy)
    {
        rows[0].push_back(std::to_string(range.to));
        rows[1].push_back(std::to_string(range.buckets));
        rows[2].push_back(fmt::format("{:.0f}", range.poisson));
    }
    return fmt::format("  Calendar: {} buckets of {}; {}{}", Grouped(profile.health.buckets),
                       Duration(diagnosis.Seconds(profile.health.width)), counts, Table(rows));
}

std::string
Pending(const Diagnosis& diagnosis)
{
    const Profile& profile = diagnosis.findings->profile;
    if (!profile.pendingListed)
    {
        return "";
    }
    Rows rows{{"Time (s)", "Uid", "Context", "Event"}};
    for (const auto& [event, type, cancelled] : profile.nextEvents)
    {
        rows.push_back({fmt::format("{}", diagnosis.Seconds(event.ts)), std::to_string(event.uid),
                        event.context == UINT32_MAX ? "none" : std::to_string(event.context),
                        Shortened(diagnosis.types[type].name, NAME_WIDTH) +
                            (cancelled ? " (cancelled)" : "")});
    }
    return fmt::format("\nThe next {} of {} pending events\n{}", profile.nextEvents.count,
                       Grouped(profile.pendingAtTime), Table(rows, 4));
}

} // namespace

std::string
ProfileWords(const Diagnosis& diagnosis)
{
    std::string words = "\n" + Answer(diagnosis) + "\n" + Counts(diagnosis) + "\n" +
                        Types(diagnosis) + "\n" + Health(diagnosis) + Pending(diagnosis);
    words += diagnosis.warnings.empty() && diagnosis.notes.empty() ? "" : "\n";
    for (const std::string& warning : diagnosis.warnings)
    {
        words += "Warning: " + Printable(warning) + "\n";
    }
    for (const std::string& note : diagnosis.notes)
    {
        words += "Note: " + Printable(note) + "\n";
    }
    return words;
}

} // namespace ns3::fastcalendar
