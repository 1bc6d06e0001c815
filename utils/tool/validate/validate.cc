// SPDX-License-Identifier: GPL-2.0-only

#include "../support/input-replay.h"
#include "../support/probed-run.h"
#include "../support/text.h"
#include "verdict.h"

#include <fmt/core.h>

namespace ns3::fastcalendar
{
namespace
{

constexpr size_t QUOTED_WIDTH = 60;

std::vector<uint64_t>
Fingerprints(const ProbedRun& run)
{
    std::vector<uint64_t> fingerprints;
    for (const ProbedRun::Process& process : run.Processes())
    {
        if (process.evidence.executed > 0)
        {
            fingerprints.push_back(process.evidence.fingerprint);
        }
    }
    return fingerprints;
}

bool
SameCourse(const ProbedRun& a, const ProbedRun& b)
{
    return a.GetExit().Code() == b.GetExit().Code() && Fingerprints(a) == Fingerprints(b);
}

/// Describes the first line in which the outputs differ; empty if none does.
std::string
OutputDifference(const ProbedRun& a, const ProbedRun& b)
{
    std::ifstream first(a.Stdout(), std::ios::binary);
    std::ifstream second(b.Stdout(), std::ios::binary);
    for (uint64_t number = 1; first.good() || second.good(); ++number)
    {
        std::string one;
        std::string other;
        std::getline(first, one);
        std::getline(second, other);
        if (one != other || first.eof() != second.eof())
        {
            return Printable(fmt::format(R"(line {} is "{}" in one run and "{}" in the other)",
                                         number, Shortened(one, QUOTED_WIDTH),
                                         Shortened(other, QUOTED_WIDTH)));
        }
    }
    return "";
}

class Validation
{
  public:
    Validation(const Program& program, const ValidateOptions& options)
        : m_program(program),
          m_options(options)
    {
        m_verdict.reference = options.against;
    }

    Verdict Decide()
    {
        const ProbedRun ours =
            Start(m_options.scheduler, mode::LOCKSTEP, {{setting::REFERENCE, m_options.against}});
        NoteFindings(ours);
        if (const auto& difference = m_verdict.difference)
        {
            return Conclude(Verdict::DIFFERENT, "order",
                            fmt::format("{} and {} disagree at event {}", m_options.scheduler,
                                        m_verdict.reference, Grouped(difference->position)));
        }
        const bool failed = !ours.GetExit().Succeeded();
        if (ours.WasReplaced() || ours.Processes().empty() || (ours.Events() == 0 && !failed))
        {
            return Conclude(Verdict::INCONCLUSIVE, ours.WasReplaced() ? "replaced" : "no-events",
                            ours.Doubt());
        }
        if (!m_options.lockstep)
        {
            return CompareWithReference(ours);
        }
        return failed ? Conclude(Verdict::INCONCLUSIVE, "failed",
                                 "the program failed with " + ours.DescribeFailure())
                      : Agree(", checked in lockstep");
    }

  private:
    ProbedRun Start(const std::string& scheduler, const char* probeMode,
                    std::map<std::string, std::string> settings = {})
    {
        const bool lockstep = std::string_view(probeMode) == mode::LOCKSTEP;
        ProbedRun run(
            {m_program, probeMode, scheduler, ShortName(scheduler), &m_input, std::move(settings)});
        m_verdict.runs.push_back(
            {scheduler, lockstep, run.GetExit().wallSeconds, run.GetExit().Code()});
        return run;
    }

    void NoteFindings(const ProbedRun& ours)
    {
        m_verdict.events = ours.Events();
        m_verdict.fingerprints = Fingerprints(ours);
        for (const auto& [file, evidence] : ours.Processes())
        {
            if (evidence.difference.found)
            {
                m_verdict.difference = evidence.difference;
            }
            if (evidence.heapFault.found)
            {
                m_verdict.heapFault = evidence.heapFault;
                m_verdict.reference = MAP;
            }
        }
    }

    Verdict CompareWithReference(const ProbedRun& ours)
    {
        const std::string& name = m_verdict.reference;
        const ProbedRun reference = Start(name, mode::FINGERPRINT);
        if (!reference.GetExit().Succeeded())
        {
            return Conclude(Verdict::INCONCLUSIVE, "reference-failed",
                            fmt::format("the program fails under {}{}, with {}", name,
                                        ours.GetExit().Succeeded() ? "" : " too",
                                        reference.DescribeFailure()));
        }
        const std::string outputDifference = OutputDifference(reference, ours);
        if (SameCourse(reference, ours) && outputDifference.empty())
        {
            return Agree(", with the same exit status and output");
        }

        // Is the program itself unrepeatable? A stall shows up a wall time that it prints.
        std::map<std::string, std::string> settings;
        if (SameCourse(reference, ours))
        {
            settings[setting::STALL] = "yes";
        }
        const ProbedRun again = RunReferenceAgain(settings);
        if (!SameCourse(reference, again))
        {
            return Conclude(
                Verdict::INCONCLUSIVE, "unrepeatable",
                "two runs under " + name +
                    " disagree with each other; use --lockstep, which needs only one run");
        }
        if (!ours.GetExit().Succeeded())
        {
            return Conclude(
                Verdict::DIFFERENT, "exit-status",
                fmt::format("the program succeeds under {}, but under {} it fails with {}", name,
                            m_options.scheduler, ours.DescribeFailure()));
        }
        if (!SameCourse(reference, ours))
        {
            return DependsOnAddresses(reference)
                       ? Conclude(Verdict::INCONCLUSIVE, "unrepeatable",
                                  "the program depends on memory addresses, as when a map has "
                                  "pointers for keys: two runs under " +
                                      name +
                                      " disagree if only malloc's settings differ. Every pop of "
                                      "ours was in order, which --lockstep will confirm")
                       : Conclude(Verdict::DIFFERENT, "fingerprint",
                                  fmt::format("every pop was in order, but the program scheduled "
                                              "other events than under {} ({} ran, against {})",
                                              name, Grouped(ours.Events()),
                                              Grouped(reference.Events())));
        }
        m_verdict.varyingOutput = OutputDifference(reference, again);
        return m_verdict.varyingOutput.empty()
                   ? Conclude(Verdict::DIFFERENT, "output",
                              "the events are the same, but not the output: " + outputDifference)
                   : Agree(", with the same exit status");
    }

    /// Each scheduler leaves the heap laid out differently. These settings do so without one.
    bool DependsOnAddresses(const ProbedRun& reference)
    {
        const std::array<std::string, 3> layouts{"tcache_count=0", "tcache_count=1", "mxfast=0"};
        return std::any_of(layouts.begin(), layouts.end(), [&](const std::string& layout) {
            return !SameCourse(reference,
                               RunReferenceAgain({{"GLIBC_TUNABLES", "glibc.malloc." + layout}}));
        });
    }

    /// These runs are disturbed on purpose, so their times are not reported.
    ProbedRun RunReferenceAgain(std::map<std::string, std::string> settings)
    {
        ProbedRun run = Start(m_verdict.reference, mode::FINGERPRINT, std::move(settings));
        m_verdict.runs.pop_back();
        return run;
    }

    Verdict Agree(const std::string& how)
    {
        const size_t processes = m_verdict.fingerprints.size();
        return Conclude(Verdict::IDENTICAL, "",
                        fmt::format("{} events{} ran in the same order under {} and {}{}",
                                    Grouped(m_verdict.events),
                                    processes > 1 ? fmt::format(" in {} processes", processes) : "",
                                    m_options.scheduler, m_verdict.reference, how));
    }

    Verdict Conclude(Verdict::Outcome outcome, const std::string& cause, const std::string& reason)
    {
        m_verdict.outcome = outcome;
        m_verdict.cause = cause;
        m_verdict.reason = reason;
        return m_verdict;
    }

    const Program& m_program;
    const ValidateOptions& m_options;
    InputReplay m_input;
    Verdict m_verdict;
};

} // namespace

int
Validate(const Program& program, const ValidateOptions& options, const Report& report)
{
    const Verdict verdict = Validation(program, options).Decide();
    Publish(verdict, program, options, report);
    return verdict.outcome;
}

} // namespace ns3::fastcalendar
