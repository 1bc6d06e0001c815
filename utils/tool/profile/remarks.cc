// SPDX-License-Identifier: GPL-2.0-only

// The sentences on what went wrong, which the report, the JSON and the progress line share.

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

std::vector<std::string>
ThoseThatApply(const std::vector<std::pair<bool, std::string>>& candidates)
{
    std::vector<std::string> remarks;
    for (const auto& [applies, remark] : candidates)
    {
        if (applies)
        {
            remarks.push_back(Printable(remark));
        }
    }
    return remarks;
}

/// With all the digits that a user needs to find the moment again.
std::string
Moment(double seconds)
{
    return fmt::format("{:.12g} s", seconds);
}

std::string
Events(const Trouble& trouble)
{
    return Printable(fmt::format("{}", fmt::join(trouble.events, ", ")));
}

} // namespace

std::string
TroubleInBrief(const Trouble& trouble)
{
    switch (trouble.kind)
    {
    case Trouble::CLOCK_STOPPED:
        return fmt::format("The clock has stopped at {}: {}", Moment(trouble.at), Events(trouble));
    case Trouble::EVENT_NOT_ENDED:
        return fmt::format("Inside {} for {}, at {}", Events(trouble),
                           WallTime(trouble.wallSeconds), Moment(trouble.at));
    default:
        return "";
    }
}

std::string
TroubleInFull(const ProfileFacts& facts, const Trouble& trouble)
{
    switch (trouble.kind)
    {
    case Trouble::CLOCK_STOPPED:
        return fmt::format("{}\n  {} events ran at that time, in {}. Each schedules the next with "
                           "no delay.\n  A delay below the time resolution also counts as none.\n",
                           TroubleInBrief(trouble), Grouped(trouble.turns),
                           WallTime(trouble.wallSeconds));
    case Trouble::EVENT_NOT_ENDED:
        return fmt::format("{}: this one event has not returned.\n  It loops, or waits for "
                           "something outside the simulation.\n",
                           TroubleInBrief(trouble));
    case Trouble::CRASHED:
        return fmt::format("The program crashed inside {}, at {}.\n", Events(trouble),
                           Moment(trouble.at));
    case Trouble::NO_STOP:
        return fmt::format("Nothing pending will end this run: it reached {} with no "
                           "Simulator::Stop scheduled.\n  Unless an event stops it, it goes on "
                           "while these recur: {}\n",
                           Duration(trouble.at), trouble.events.empty() ? "none" : Events(trouble));
    case Trouble::SLOW:
        return fmt::format("The run was not stuck. It had reached {} of {}{}.\n",
                           Duration(trouble.at), Duration(facts.Simulated(facts.stopAt)),
                           trouble.wallSeconds >= 1
                               ? ", with about " + WallTime(trouble.wallSeconds) + " left"
                               : "");
    default:
        return "";
    }
}

std::vector<std::string>
Warnings(const ProfileFacts& facts, const Diagnosis& diagnosis)
{
    const Profile& profile = *facts.profile;
    const auto worst = std::max_element(
        diagnosis.types.begin(), diagnosis.types.end(),
        [](const auto& a, const auto& b) { return a.cancelledInQueue < b.cancelledInQueue; });
    return ThoseThatApply(
        {{profile.inThePast > 0,
          fmt::format("Events were scheduled in the past ({} in all), so the clock runs backwards. "
                      "A delay was negative, first for {}.",
                      Grouped(profile.inThePast), facts.names.at(profile.firstInThePastType))},
         {diagnosis.uidsNearWrap,
          fmt::format("Event uids reached {:.0f}% of their range. Once they wrap, ns-3 reorders "
                      "simultaneous events under every scheduler: shorten or split the run.",
                      100 * Share(profile.highestUid, HIGHEST_UID))},
         {diagnosis.mostlyCancelled,
          fmt::format(
              "{} was mostly cancelled events: {} of {}, chiefly {}. Cancel leaves "
              "an event in memory until its time comes; Simulator::Remove frees it at once.",
              profile.severalQueues ? "One of the queues" : "The queue",
              Grouped(profile.censusCancelled), Grouped(profile.censusPending),
              worst != diagnosis.types.end() ? worst->name : "")},
         {facts.unwrittenTrace.has_value(),
          fmt::format("No trace was recorded, so {} was not written.",
                      facts.unwrittenTrace.value_or(""))},
         {facts.traceIsCutShort, "The trace holds only the first part of the run: a trace cannot "
                                 "hold uids past 32 bits."}});
}

std::vector<std::string>
Notes(const ProfileFacts& facts, const Diagnosis& diagnosis)
{
    const Profile& profile = *facts.profile;
    const bool advises = diagnosis.estimate.has_value();
    return ThoseThatApply(
        {{!facts.exit.Succeeded(), "The program ended with " + facts.exit.Describe() +
                                       ". This is what was seen until then."},
         {!facts.doubt.empty(),
          "The counts are not those of the whole run, as " + facts.doubt + "."},
         {facts.processes > 1,
          fmt::format("{} processes ran events. This is the one that {}.", facts.processes,
                      facts.unfinished ? "ran most, of those that did not finish" : "ran most")},
         {profile.simulations > 1,
          fmt::format("The figures cover {} simulations; the timeline shows the last.",
                      profile.simulations)},
         {profile.severalQueues, "The engine has several queues. Their events and times are added "
                                 "up, and rates are for one thread."},
         {facts.pendingAt && !profile.pendingListed,
          "No event ran at or after " + facts.pendingAt.value_or("") + ", so none is listed."},
         {advises && facts.ns3Logs,
          "This ns-3 has logging compiled in, which slows its own schedulers."}});
}

} // namespace ns3::fastcalendar
