// SPDX-License-Identifier: GPL-2.0-only

#include "../support/allocator.h"
#include "../support/provenance.h"
#include "../support/starting-point.h"
#include "../support/stopwatch.h"
#include "../support/text.h"
#include "outputs.h"
#include "parting.h"
#include "publish.h"

#include <nlohmann/json.hpp>
#include <thread>

namespace ns3::fastcalendar
{

namespace
{

/// Between the starts of the two reference runs, so that a date which they print differs.
constexpr double LEAST_GAP_SECONDS = 1.1;

/// Makes the runs that NextStep asks for.
class Gatherer
{
  public:
    Gatherer(const Program& program, const ValidateOptions& options)
        : m_program(program),
          m_start(options.lockstep)
    {
        m_facts.options = options;
        m_facts.options.allocator = FindAllocator(options.allocator);
        m_facts.reference = options.against;
        m_facts.untraced = Tracer::WhyUnavailable();
    }

    const Facts& Gather()
    {
        m_facts.ours = RunOurs(m_ours);
        NoteLockstep();
        for (Step step; (step = NextStep(m_facts)) != Step::NONE;)
        {
            Take(step);
        }
        LookCloser();
        return m_facts;
    }

    const ProbedRun& RealRun() const
    {
        return m_ours->run;
    }

  private:
    using Slot = std::unique_ptr<Attempt>;

    RunFacts Make(Slot& slot, const ProbedRun::Request& request)
    {
        slot = std::make_unique<Attempt>(Attempt{request, ProbedRun(request)});
        m_facts.obstacle = m_start.Obstacle();
        m_facts.missed = slot->run.Missed();
        return {slot->run.GetExit(), RowsOf(slot->run), slot->run.DescribeFailure()};
    }

    RunFacts RunOurs(Slot& slot)
    {
        const ValidateOptions& options = m_facts.options;
        ProbedRun::Request request{m_program, mode::LOCKSTEP, options.scheduler,
                                   ShortName(options.scheduler), &m_start};
        request.settings[setting::REFERENCE] = options.against;
        request.allocator = options.allocator;
        return Make(slot, request);
    }

    RunFacts RunReference(Slot& slot, bool stall = false, const char* tunables = "")
    {
        ProbedRun::Request request{m_program, mode::FINGERPRINT, m_facts.reference,
                                   ShortName(m_facts.reference), &m_start};
        request.settings[setting::STALL] = stall ? "yes" : "";
        request.tunables = tunables;
        return Make(slot, request);
    }

    void NoteLockstep()
    {
        m_facts.sawNs3 = !RealRun().Processes().empty();
        m_facts.doubt = RealRun().Doubt();
        m_facts.built = m_start.Built();
        const auto simulations = RealRun().Simulations();
        for (size_t row = 0; row < simulations.size(); ++row)
        {
            const Evidence& evidence = simulations[row]->evidence;
            if (evidence.difference.found)
            {
                m_facts.differences[row] = evidence.difference;
            }
            if (evidence.heapFault.found && !m_facts.heapFault)
            {
                m_facts.heapFault = evidence.heapFault;
            }
            m_facts.heapTooSlow = m_facts.heapTooSlow || evidence.heapTooSlow;
        }
        if (m_facts.heapFault || m_facts.heapTooSlow)
        {
            m_facts.reference = MAP;
        }
    }

    void Take(Step step)
    {
        if (step == Step::REFERENCE)
        {
            m_sinceReference = {};
            m_facts.referenceRun = RunReference(m_reference);
            m_facts.outputs = OutputsOf(*m_ours);
        }
        else if (step == Step::REFERENCE_AGAIN)
        {
            // If only an output differs, a stall shows up any time that the program prints.
            const std::string cause = Decide(m_facts).cause;
            const bool stall = cause == "output" || cause == "file";
            std::this_thread::sleep_for(std::chrono::duration<double>(
                stall ? LEAST_GAP_SECONDS - m_sinceReference.Seconds() : 0));
            m_facts.referenceAgain = RunReference(m_referenceAgain, stall);
            m_facts.outputs = OutputsOf(*m_ours);
        }
        else if (step == Step::OURS_AGAIN)
        {
            m_facts.oursAgain = RunOurs(m_oursAgain);
            AddOursAgain();
        }
        else
        {
            m_facts.layouts.push_back(
                RunReference(m_layout, false, LAYOUTS.at(m_facts.layouts.size())));
            const auto underLayout = ByName(OutputsOf(*m_layout));
            for (Output& output : m_facts.outputs)
            {
                const auto found = underLayout.find(output.name);
                output.dependsOnAddresses =
                    output.dependsOnAddresses || (found != underLayout.end() &&
                                                  found->second.first.result != ContentMatch::SAME);
            }
        }
    }

    std::vector<Output> OutputsOf(const Attempt& attempt) const
    {
        return CompareOutputs(attempt.run, m_reference->run,
                              (m_referenceAgain ? m_referenceAgain : m_reference)->run);
    }

    static std::map<std::string, Output> ByName(const std::vector<Output>& outputs)
    {
        std::map<std::string, Output> named;
        for (const Output& output : outputs)
        {
            named.emplace(output.name, output);
        }
        return named;
    }

    /// An output that is not in a list is one that none of those runs changed.
    void AddOursAgain()
    {
        auto again = ByName(OutputsOf(*m_oursAgain));
        for (Output& output : m_facts.outputs)
        {
            const auto found = again.extract(output.name);
            output.again = found ? found.mapped().first : ContentMatch{};
        }
        for (auto& [name, output] : again)
        {
            output.again = std::exchange(output.first, {});
            m_facts.outputs.push_back(output);
        }
    }

    void LookCloser()
    {
        const Verdict verdict = Decide(m_facts);
        if (!verdict.row || (verdict.cause != "fingerprint" && verdict.cause != "unrepeatable"))
        {
            return;
        }
        try
        {
            for (const Slot* other : {&m_referenceAgain, &m_layout, &m_ours})
            {
                if (*other && !m_facts.parting)
                {
                    m_facts.parting =
                        FindParting(*m_reference, **other, m_facts.ours.rows[*verdict.row]);
                }
            }
        }
        catch (const std::runtime_error& error)
        {
            // The verdict stands without it.
            std::fprintf(stderr, "fast-calendar: cannot look for where the runs part: %s\n",
                         Printable(error.what()).c_str());
        }
    }

    const Program& m_program;
    StartingPoint m_start;
    Facts m_facts;
    Slot m_ours;
    Slot m_reference;
    Slot m_referenceAgain;
    Slot m_oursAgain;
    Slot m_layout; ///< The latest.
    Stopwatch m_sinceReference;
};

} // namespace

int
Validate(const Program& program, const ValidateOptions& options, const Report& report)
{
    Gatherer gatherer(program, options);
    const Facts& facts = gatherer.Gather();
    const Verdict verdict = Decide(facts);
    report.Say(VerdictWords(verdict, facts));
    Json json = VerdictJson(verdict, facts, program);
    json["provenance"] = Provenance(gatherer.RealRun().Programs());
    report.WriteJson(json);
    return verdict.outcome;
}

} // namespace ns3::fastcalendar
