// SPDX-License-Identifier: GPL-2.0-only

#include "../support/progress-line.h"
#include "../support/text.h"
#include "report.h"

#include <algorithm>
#include <fmt/format.h>
#include <fmt/ranges.h>

namespace ns3::fastcalendar
{
namespace
{

using Rows = std::vector<std::vector<std::string>>;
using EventType = Diagnosis::EventType;

/// A gain below this is lost in the noise of one run to the next.
constexpr double NEGLIGIBLE_SPEED_UP = 1.03;
/// From here on, the gain is the news.
constexpr double LARGE_SPEED_UP = 1.25;
/// A smaller part is not worth a line.
constexpr double LEAST_SHARE = 0.01;
/// A shorter run has no trend worth a table.
constexpr double SHORTEST_TIMELINE_SECONDS = 0.1;
// These keep the report on one screen.
constexpr size_t TOP_TYPES = 6;
constexpr size_t TOP_TYPES_IN_A_SENTENCE = 2;
constexpr size_t NAME_WIDTH = 56;

std::string
Percent(double share)
{
    return fmt::format("{:.{}f}%", 100 * share, share > 0 && share < 0.0995 ? 1 : 0);
}

std::string
Events(uint64_t count)
{
    return Grouped(count) + (count == 1 ? " event" : " events");
}

std::string
NameOf(const EventType& type)
{
    return Printable(Shortened(type.name, NAME_WIDTH));
}

std::string
Gain(const ProfileFacts& facts, const Diagnosis& diagnosis)
{
    if (diagnosis.trouble.IsFault())
    {
        return "";
    }
    if (!diagnosis.estimate || !facts.replay)
    {
        return "No estimate of the gain from FastCalendarScheduler: " + facts.whyNoReplay + ".\n";
    }
    const auto [share, speedUp, low, high] = *diagnosis.estimate;
    const std::string words =
        fmt::format("The event queue takes about {} of this run under ns-3's default scheduler.\n",
                    Percent(share));
    return words + (high < NEGLIGIBLE_SPEED_UP
                        ? "The gain from FastCalendarScheduler would be negligible.\n"
                        : fmt::format("Expect it to run about {:.2f}x as fast on "
                                      "FastCalendarScheduler ({:.2f}x to {:.2f}x).\n",
                                      speedUp, low, high));
}

std::string
Time(const ProfileFacts& facts, const Diagnosis& diagnosis)
{
    const auto [setUp, events, between, after] = diagnosis.phases;
    const double whole = setUp + events + between + after;
    std::string words = 2 * setUp > whole ? "Most of the time went before Simulator::Run.\n" : "";
    words += fmt::format("Set-up took {}, and {} took {}.", Duration(setUp),
                         Events(facts.Executed()), Duration(events));
    words +=
        between > LEAST_SHARE * whole ? " " + Duration(between) + " passed between events." : "";
    words += after > LEAST_SHARE * whole ? " The rest took " + Duration(after) + "." : "";
    Rows rows{{"Event", "Time", "Count", "Each", "Longest"}};
    for (const EventType& type : diagnosis.types)
    {
        if (rows.size() <= TOP_TYPES && type.executed > 0 && type.seconds >= LEAST_SHARE * events)
        {
            rows.push_back({NameOf(type), Percent(Share(type.seconds, events)),
                            Grouped(type.executed), Duration(Share(type.seconds, type.executed)),
                            Duration(type.longestSeconds)});
        }
    }
    return words + "\n" + Table(rows);
}

std::string
Rises(const Diagnosis& diagnosis)
{
    std::string words;
    if (diagnosis.slowdown)
    {
        words = fmt::format("The run slows down: a simulated second took {} at first, and {} at "
                            "the end.\n",
                            Duration(diagnosis.slowdown->from), Duration(diagnosis.slowdown->to));
    }
    size_t named = 0;
    for (const EventType& type : diagnosis.types)
    {
        if (type.rise && named++ < TOP_TYPES_IN_A_SENTENCE)
        {
            words += fmt::format("The cost of each {} grows, from {} to {}.\n", NameOf(type),
                                 Duration(type.rise->from), Duration(type.rise->to));
        }
    }
    return words;
}

std::string
Memory(const Diagnosis::Memory& memory)
{
    if (!memory.matters)
    {
        return "";
    }
    const std::string size =
        memory.grows ? fmt::format("grows from {} to {}", Bytes(memory.atStart), Bytes(memory.peak))
                     : "peaks at " + Bytes(memory.peak);
    const std::string part = Percent(memory.queueShare);
    return memory.queueExplains
               ? fmt::format("Memory {}. Pending events take about {} of that.\n", size, part)
               : fmt::format("Memory {}. The queue does not explain that: its events take about "
                             "{} of it.\n",
                             size, part);
}

std::string
Peak(const ProfileFacts& facts, std::vector<EventType> types)
{
    const Profile& profile = *facts.profile;
    std::stable_sort(types.begin(), types.end(), [](const auto& a, const auto& b) {
        return a.pendingAtPeak > b.pendingAtPeak;
    });
    std::vector<std::string> parts;
    for (const EventType& type : types)
    {
        const double share = Share(type.pendingAtPeak, profile.peakPending);
        if (share >= LEAST_SHARE && parts.size() < TOP_TYPES_IN_A_SENTENCE)
        {
            parts.push_back(Percent(share) + " " + NameOf(type));
        }
    }
    return fmt::format("The queue peaked at {}, at {}:\n  {}\n", Events(profile.peakPending),
                       Duration(facts.Simulated(profile.peakAt)), fmt::join(parts, ", "));
}

std::string
Timeline(const Diagnosis& diagnosis)
{
    if (diagnosis.phases.events < SHORTEST_TIMELINE_SECONDS)
    {
        return "";
    }
    Rows rows{{"Simulated time"}, {"Events per second"}, {"Pending"}, {"Memory"}};
    for (const Diagnosis::Stretch& stage : diagnosis.stages)
    {
        rows[0].push_back(Duration(stage.simulated));
        rows[1].push_back(Brief(stage.eventsPerSecond));
        rows[2].push_back(Brief(static_cast<double>(stage.pending)));
        rows[3].push_back(Bytes(stage.residentBytes));
    }
    return Table(rows);
}

std::string
Calendar(const ProfileFacts& facts, const Diagnosis& diagnosis)
{
    if (diagnosis.occupancy.empty())
    {
        return "Calendar: none to show, as the queue is tiny, in order or short-lived.\n";
    }
    Rows rows{{"Events in a bucket, to"}, {"Buckets"}, {"Poisson expectation"}};
    for (const auto& range : diagnosis.occupancy)
    {
        rows[0].push_back(std::to_string(range.to));
        rows[1].push_back(std::to_string(range.buckets));
        rows[2].push_back(fmt::format("{:.0f}", range.poisson));
    }
    const CalendarHealth& health = facts.profile->health;
    return fmt::format("Calendar: {} buckets of {}\n{}", Grouped(health.buckets),
                       Duration(facts.Simulated(health.width)), Table(rows));
}

std::string
Pending(const ProfileFacts& facts)
{
    const Profile& profile = *facts.profile;
    if (!profile.pendingListed)
    {
        return "";
    }
    Rows rows{{"Time (s)", "Uid", "Context", "Event"}};
    for (const PendingEvent& event : profile.nextEvents)
    {
        rows.push_back({fmt::format("{}", facts.Simulated(event.ts)), std::to_string(event.uid),
                        event.context == UINT32_MAX ? "none" : std::to_string(event.context),
                        Shortened(facts.names.at(event.type), NAME_WIDTH) +
                            (event.cancelled ? " (cancelled)" : "")});
    }
    return fmt::format("The next {} of {} pending events\n{}", profile.nextEvents.count,
                       Grouped(profile.pendingAtTime), Table(rows, 4));
}

std::string
Labelled(const char* label, const std::vector<std::string>& remarks)
{
    std::string words;
    for (const std::string& remark : remarks)
    {
        words += fmt::format("{}: {}\n", label, remark);
    }
    return words;
}

} // namespace

std::string
ProfileWords(const ProfileFacts& facts, const Diagnosis& diagnosis)
{
    const bool gainIsNews = diagnosis.estimate && diagnosis.estimate->speedUp >= LARGE_SPEED_UP;
    const bool memoryIsNews = diagnosis.memory.grows;
    const std::string gain = Gain(facts, diagnosis);
    const std::string memory = Memory(diagnosis.memory);
    std::string words;
    for (const std::string& paragraph :
         {TroubleInFull(facts, diagnosis.trouble),
          Labelled("Warning", Warnings(facts, diagnosis)) + Rises(diagnosis) +
              (memoryIsNews ? memory : "") + (gainIsNews ? gain : ""),
          Time(facts, diagnosis),
          Timeline(diagnosis) + Peak(facts, diagnosis.types) + (memoryIsNews ? "" : memory),
          diagnosis.trouble.IsFault() ? "" : (gainIsNews ? "" : gain) + Calendar(facts, diagnosis),
          Pending(facts), Labelled("Note", Notes(facts, diagnosis))})
    {
        words += paragraph.empty() ? "" : "\n" + paragraph;
    }
    return words;
}

} // namespace ns3::fastcalendar
