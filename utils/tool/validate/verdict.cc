// SPDX-License-Identifier: GPL-2.0-only

#include "verdict.h"

#include "../support/text.h"
#include "courses.h"

#include <algorithm>
#include <fmt/format.h>

namespace ns3::fastcalendar
{

namespace
{

constexpr auto IDENTICAL = Judgement::IDENTICAL;
constexpr auto DIFFERENT = Judgement::DIFFERENT;
constexpr auto INCONCLUSIVE = Judgement::INCONCLUSIVE;

bool
IsClean(const ContentMatch& comparison)
{
    return comparison.result == ContentMatch::SAME && comparison.suspicions.empty();
}

/// The place of a difference that both runs of ours show, or that the only one so far shows.
std::optional<std::string>
ConfirmedDifference(const Output& output)
{
    const ContentMatch& again = output.again ? *output.again : output.first;
    if (again.result == ContentMatch::DIFFERS && output.first.result == ContentMatch::DIFFERS)
    {
        return again.place;
    }
    for (const auto& [key, place] : again.suspicions)
    {
        if (output.first.suspicions.count(key) != 0)
        {
            return place;
        }
    }
    return std::nullopt;
}

Judgement
JudgeOutput(const Output& output, const Facts& facts)
{
    const ContentMatch& deciding = Deciding(output, facts);
    if (deciding.result == ContentMatch::UNREPEATABLE)
    {
        return {INCONCLUSIVE, "unrepeatable",
                fmt::format("the events are the same, but {} varies under {} itself and cannot be "
                            "compared: {}{}",
                            output.name, facts.reference, deciding.place, TRY_LOCKSTEP)};
    }
    if (const auto place = ConfirmedDifference(output))
    {
        return output.dependsOnAddresses
                   ? DependsOnAddresses(output.name, facts)
                   : Judgement{DIFFERENT, output.isFile ? "file" : "output",
                               fmt::format("the events are the same, but not {}: {}", output.name,
                                           *place)};
    }
    const bool standsIn = &deciding != &output.first;
    for (const ContentMatch* one : {&deciding, output.again ? &*output.again : &deciding})
    {
        if (one->result != ContentMatch::SAME || (standsIn && !IsClean(*one)))
        {
            return {INCONCLUSIVE, "unrepeatable",
                    fmt::format("{} differs in one of two runs under {}: {}", output.name,
                                facts.options.scheduler,
                                one->result != ContentMatch::SAME
                                    ? one->place
                                    : one->suspicions.begin()->second)};
        }
    }
    return {};
}

/// What the run in lockstep shows of one process.
Judgement
JudgeAlone(const Facts& facts, size_t index)
{
    const SimulationRow& row = facts.ours.rows[index];
    if (const auto found = facts.differences.find(index); found != facts.differences.end())
    {
        return {DIFFERENT, "order",
                fmt::format("{} and {} disagree at event {}{}", facts.options.scheduler,
                            facts.reference, Grouped(found->second.position),
                            facts.ours.rows.size() > 1 ? " of " + NameOf(facts, row) : "")};
    }
    if (row.replaced)
    {
        return {INCONCLUSIVE, "replaced", facts.doubt};
    }
    if (!row.Succeeded())
    {
        return {INCONCLUSIVE, "failed",
                NameOf(facts, row) + " failed with " + EndingOf(facts.ours, index)};
    }
    return facts.options.lockstep
               ? Judgement{}
               : Judgement{INCONCLUSIVE, "not-compared", "it was checked in lockstep alone"};
}

/// Why no further run could give a pass, if the first shows that.
std::optional<Judgement>
Blocker(const Facts& facts)
{
    const bool replaced = std::any_of(facts.ours.rows.begin(), facts.ours.rows.end(),
                                      [](const SimulationRow& row) { return row.replaced; });
    if (!facts.differences.empty())
    {
        return JudgeAlone(facts, facts.differences.begin()->first);
    }
    if (replaced)
    {
        return Judgement{INCONCLUSIVE, "replaced", facts.doubt};
    }
    if (!facts.sawNs3 ||
        (facts.ours.rows.empty() && facts.missed.empty() && facts.ours.exit.Succeeded()))
    {
        return Judgement{INCONCLUSIVE, "no-events", facts.doubt};
    }
    if (!facts.missed.empty())
    {
        return Judgement{INCONCLUSIVE, "missed", facts.missed};
    }
    return std::nullopt;
}

Judgement
Agreement(const Facts& facts)
{
    const size_t processes = facts.ours.rows.size();
    return {IDENTICAL, "",
            fmt::format("{} events{} ran in the same order under {} and {}, {}",
                        Grouped(EventsOf(facts.ours)),
                        processes > 1 ? fmt::format(" in {} processes", processes) : "",
                        facts.options.scheduler, facts.reference,
                        facts.options.lockstep ? "checked in lockstep"
                                               : "with the same exit status, output and files")};
}

Judgement
DecideAlone(const Facts& facts, const std::vector<Judgement>& rows)
{
    if (const auto blocker = Blocker(facts))
    {
        return *blocker;
    }
    const auto failed = std::find_if(rows.begin(), rows.end(),
                                     [](const Judgement& row) { return row.cause == "failed"; });
    if (failed != rows.end())
    {
        return *failed;
    }
    if (!facts.ours.exit.Succeeded())
    {
        return {INCONCLUSIVE, "failed", "the command failed with " + facts.ours.failure};
    }
    if (facts.options.lockstep)
    {
        return Agreement(facts);
    }
    return {
        INCONCLUSIVE, "not-isolated",
        fmt::format(
            "results were not compared, since another run could do harm: {}. The run in lockstep "
            "proved that all {} events ran in the order of {}; --lockstep makes that a pass",
            facts.obstacle, Grouped(EventsOf(facts.ours)), facts.reference)};
}

void
DecideByComparing(const Facts& facts, Verdict& verdict)
{
    std::vector<Judgement> all;
    bool explained = false;
    bool sameCourses = true;
    for (auto [judgement, same] : JudgeCourses(facts))
    {
        const bool isOurs = all.size() < verdict.rows.size();
        // What follows from a run that was stopped, or is unrepeatable, proves nothing more.
        if (explained && !isOurs && judgement.outcome == DIFFERENT)
        {
            judgement = {};
        }
        if (isOurs)
        {
            judgement.row = all.size();
            verdict.rows[all.size()] = judgement;
        }
        explained = explained || (judgement.outcome == INCONCLUSIVE && !same);
        sameCourses = sameCourses && same;
        all.push_back(judgement);
    }
    verdict.outputsCompared = sameCourses;
    for (size_t i = 0; sameCourses && i < facts.outputs.size(); ++i)
    {
        const Output& output = facts.outputs[i];
        all.push_back(JudgeOutput(output, facts));
        const auto writer = verdict.rows.size() == 1 ? std::optional<size_t>(0) : output.writer;
        if (writer && verdict.rows[*writer].outcome == IDENTICAL)
        {
            verdict.rows[*writer] = all.back();
        }
        if (&Deciding(output, facts) != &output.first)
        {
            verdict.standIns.push_back(output.name);
        }
    }
    all.push_back(Agreement(facts));
    const auto gravity = [](const Judgement& one) {
        return std::tuple(one.outcome == DIFFERENT, one.cause == "exit-status",
                          one.outcome == INCONCLUSIVE, !one.reason.empty());
    };
    static_cast<Judgement&>(verdict) =
        *std::max_element(all.begin(), all.end(), [&](const Judgement& a, const Judgement& b) {
            return gravity(a) < gravity(b);
        });
}

} // namespace

uint64_t
EventsOf(const RunFacts& run)
{
    uint64_t events = 0;
    for (const SimulationRow& row : run.rows)
    {
        events += row.events;
    }
    return events;
}

const ContentMatch&
Deciding(const Output& output, const Facts& facts)
{
    // The real run also has the build's messages, and the rows that other jobs added meanwhile.
    return output.again && (facts.built || output.shared) &&
                   output.first.result != ContentMatch::SAME
               ? *output.again
               : output.first;
}

Verdict
Decide(const Facts& facts)
{
    Verdict verdict;
    for (size_t i = 0; i < facts.ours.rows.size(); ++i)
    {
        verdict.rows.push_back(JudgeAlone(facts, i));
    }
    if (facts.referenceRun && facts.obstacle.empty() && !Blocker(facts))
    {
        DecideByComparing(facts, verdict);
    }
    else
    {
        static_cast<Judgement&>(verdict) = DecideAlone(facts, verdict.rows);
    }
    return verdict;
}

Step
NextStep(const Facts& facts)
{
    if (facts.options.lockstep || !facts.obstacle.empty() || Blocker(facts))
    {
        return Step::NONE;
    }
    if (!facts.referenceRun)
    {
        return Step::REFERENCE;
    }
    if (Decide(facts).outcome != DIFFERENT)
    {
        return Step::NONE;
    }
    if (!facts.referenceAgain || !facts.oursAgain)
    {
        return facts.referenceAgain ? Step::OURS_AGAIN : Step::REFERENCE_AGAIN;
    }
    return facts.layouts.size() < LAYOUTS.size() ? Step::LAYOUT : Step::NONE;
}

} // namespace ns3::fastcalendar
