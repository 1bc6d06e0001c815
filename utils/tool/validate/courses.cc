// SPDX-License-Identifier: GPL-2.0-only

#include "courses.h"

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

constexpr auto DIFFERENT = Judgement::DIFFERENT;
constexpr auto INCONCLUSIVE = Judgement::INCONCLUSIVE;
/// The status with which `timeout` ends.
constexpr int TIMED_OUT = 124;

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
            EndingOf(run, *index)};
}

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
Judge(const Courses& courses, const Facts& facts)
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

} // namespace

std::string
NameOf(const Facts& facts, const SimulationRow& row)
{
    return facts.ours.rows.size() == 1 && row.arguments == facts.ours.rows[0].arguments
               ? "the program"
               : "`" + Shortened(row.Name(), QUOTED_WIDTH) + "`";
}

std::string
EndingOf(const RunFacts& run, size_t row)
{
    // Then the standard error is its own.
    const std::optional<Exit>& ending = run.rows[row].ending;
    const bool isCommand = run.rows.size() == 1 && ending && ending->Code() == run.exit.Code();
    return isCommand ? run.failure : run.rows[row].DescribeEnding();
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

std::vector<CourseJudgement>
JudgeCourses(const Facts& facts)
{
    std::vector<CourseJudgement> all;
    for (const Courses& courses : Align(facts))
    {
        const Judgement judgement = Judge(courses, facts);
        all.push_back(
            {judgement, courses.ours == courses.reference && judgement.cause != "unrepeatable"});
    }
    return all;
}

} // namespace ns3::fastcalendar
