// SPDX-License-Identifier: GPL-2.0-only

#include "verdict.h"

#include "../support/text.h"
#include "match.h"

#include <algorithm>
#include <csignal>
#include <fmt/format.h>
#include <set>

namespace ns3::fastcalendar
{

namespace
{

constexpr auto IDENTICAL = Judgement::IDENTICAL;
constexpr auto DIFFERENT = Judgement::DIFFERENT;
constexpr auto INCONCLUSIVE = Judgement::INCONCLUSIVE;
/// The status with which `timeout` ends.
constexpr int TIMED_OUT = 124;
constexpr const char* TRY_LOCKSTEP = "; use --lockstep, which needs only one run";

/// What one simulation, or the command as a whole, did in one run.
struct Course
{
    bool ran = false;
    int code = 0;
    uint64_t events = 0;
    uint64_t fingerprint = 0;
    std::string ending = "no run at all";

    bool operator==(const Course& other) const
    {
        return std::tie(ran, code, events, fingerprint) ==
               std::tie(other.ran, other.code, other.events, other.fingerprint);
    }

    /// As by a time limit, which the slower run in lockstep meets sooner.
    bool WasStopped() const
    {
        const std::set<int> signals{SIGHUP, SIGINT, SIGKILL, SIGALRM, SIGTERM, SIGXCPU};
        return code == TIMED_OUT || signals.count(code - 128) != 0;
    }
};

/// The same in each run: ours, the reference, and then those of the later runs that were made.
struct Courses
{
    std::string name;
    Course ours;
    Course reference;
    std::optional<Course> referenceAgain{};
    std::optional<Course> oursAgain{};
    std::vector<Course> layouts{};
};

Course
CourseOf(const RunFacts& run, std::optional<size_t> index)
{
    if (!index)
    {
        return {};
    }
    const SimulationRow& row = run.rows[*index];
    return {true, row.ending ? row.ending->Code() : -1, row.events, row.fingerprint,
            run.rows.size() == 1 && row.ending && row.ending->Code() == run.exit.Code()
                ? run.failure
                : row.DescribeEnding()};
}

std::string
NameOf(const Facts& facts, const SimulationRow& row)
{
    return facts.ours.rows.size() == 1 && row.arguments == facts.ours.rows[0].arguments
               ? "the program"
               : "`" + Shortened(row.Name(), QUOTED_WIDTH) + "`";
}

/// Our rows, then those that only the reference has, and last the command.
std::vector<Courses>
Align(const Facts& facts)
{
    std::vector<SimulationRow> rows = facts.ours.rows;
    const auto inOurs = Match(facts.referenceRun->rows, rows);
    for (size_t i = 0; i < inOurs.size(); ++i)
    {
        if (!inOurs[i])
        {
            rows.push_back(facts.referenceRun->rows[i]);
        }
    }
    std::vector<Courses> all(rows.size() + 1);
    const auto fill = [&](const RunFacts& run, const auto& store) {
        const auto matches = Match(rows, run.rows);
        for (size_t i = 0; i < rows.size(); ++i)
        {
            store(all[i], CourseOf(run, matches[i]));
        }
        store(all.back(), Course{true, run.exit.Code(), 0, 0, run.failure});
    };
    fill(facts.ours, [](Courses& courses, const Course& one) { courses.ours = one; });
    fill(*facts.referenceRun, [](Courses& courses, const Course& one) { courses.reference = one; });
    if (facts.referenceAgain)
    {
        fill(*facts.referenceAgain,
             [](Courses& courses, const Course& one) { courses.referenceAgain = one; });
    }
    if (facts.oursAgain)
    {
        fill(*facts.oursAgain,
             [](Courses& courses, const Course& one) { courses.oursAgain = one; });
    }
    for (const RunFacts& layout : facts.layouts)
    {
        fill(layout, [](Courses& courses, const Course& one) { courses.layouts.push_back(one); });
    }
    for (size_t i = 0; i < all.size(); ++i)
    {
        all[i].name = i < rows.size() ? NameOf(facts, rows[i]) : "the command";
    }
    return all;
}

Judgement
DependsOnAddresses(const std::string& name, const Facts& facts)
{
    return {
        INCONCLUSIVE, "unrepeatable",
        fmt::format("{} depends on memory addresses, as when a map has pointers for keys: two "
                    "runs under {} disagree if only malloc's settings differ. Every pop of ours "
                    "was in order, which --lockstep will confirm",
                    name, facts.reference)};
}

/// It failed under ours, and not in that way under the reference.
Judgement
JudgeOurFailure(const Courses& courses, const Facts& facts)
{
    const auto& [name, ours, reference, referenceAgain, oursAgain, layouts] = courses;
    const std::string reason = fmt::format("{} fails under {} with {}, but under {} it {}", name,
                                           facts.options.scheduler, ours.ending, facts.reference,
                                           !reference.ran        ? "is not run"
                                           : reference.code == 0 ? "succeeds"
                                                                 : "ends with " + reference.ending);
    const auto failsToo = [&courses](const Course& other) {
        return other.code != courses.reference.code;
    };
    if (ours.WasStopped())
    {
        return {INCONCLUSIVE, "failed",
                reason + ". It was stopped from outside, as by a time limit"};
    }
    if ((referenceAgain && failsToo(*referenceAgain)) || (oursAgain && !failsToo(*oursAgain)) ||
        std::any_of(layouts.begin(), layouts.end(), failsToo))
    {
        return {INCONCLUSIVE, "unrepeatable", reason + ". In further runs that did not hold"};
    }
    return {DIFFERENT, "exit-status", reason};
}

Judgement
JudgeCourses(const Courses& courses, const Facts& facts)
{
    const auto& [name, ours, reference, referenceAgain, oursAgain, layouts] = courses;
    if (ours.code != 0 && ours.code != reference.code)
    {
        return JudgeOurFailure(courses, facts);
    }
    if (reference.code != 0)
    {
        return {INCONCLUSIVE, "reference-failed",
                fmt::format("{} fails under {}{}, with {}", name, facts.reference,
                            ours.code == 0 ? "" : " too", reference.ending)};
    }
    const bool referenceVaries = referenceAgain && !(*referenceAgain == reference);
    if (referenceVaries || (oursAgain && (*oursAgain == reference) != (ours == reference)))
    {
        return {INCONCLUSIVE, "unrepeatable",
                fmt::format("two runs of {} under {} disagree with each other{}", name,
                            referenceVaries ? facts.reference : facts.options.scheduler,
                            TRY_LOCKSTEP)};
    }
    if (ours == reference)
    {
        return {};
    }
    if (std::count(layouts.begin(), layouts.end(), reference) < static_cast<long>(layouts.size()))
    {
        return DependsOnAddresses(name, facts);
    }
    return {DIFFERENT, "fingerprint",
            ours.ran && reference.ran
                ? fmt::format("every pop was in order, but {} scheduled other events than under {} "
                              "({} ran, against {})",
                              name, facts.reference, Grouped(ours.events),
                              Grouped(reference.events))
                : fmt::format("every pop was in order, but {} ran events only under {}", name,
                              ours.ran ? facts.options.scheduler : facts.reference)};
}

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
                NameOf(facts, row) + " failed with " + CourseOf(facts.ours, index).ending};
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
    for (const Courses& courses : Align(facts))
    {
        Judgement judgement = JudgeCourses(courses, facts);
        const bool isOurs = all.size() < verdict.rows.size();
        const bool same = courses.ours == courses.reference && judgement.cause != "unrepeatable";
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
