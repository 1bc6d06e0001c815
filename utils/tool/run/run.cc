// SPDX-License-Identifier: GPL-2.0-only

#include "run.h"

#include "../support/allocator.h"
#include "../support/progress-line.h"
#include "../support/provenance.h"
#include "../support/text.h"
#include "receipt.h"

#include <nlohmann/json.hpp>

namespace ns3::fastcalendar
{

namespace
{

/// Standard error may be closed or full.
void
TryToSay(const std::string& words)
{
    std::fputs(words.c_str(), stderr);
}

/// In a sweep, it follows the latest simulation.
void
ShowProgress(const ProbedRun& run, ProgressLine& line)
{
    if (const auto simulations = run.Simulations(); !simulations.empty())
    {
        const Evidence& evidence = simulations.back()->evidence;
        const auto seconds = [&evidence](uint64_t steps) {
            return evidence.stepsPerSecond > 0
                       ? static_cast<double>(steps) / evidence.stepsPerSecond
                       : 0;
        };
        line.Show({evidence.identity.pid, evidence.executed, evidence.pending,
                   seconds(evidence.now), seconds(evidence.stopAt)});
    }
}

ProbedRun
Watch(ProbedRun::Request request, const RunOptions& options)
{
    ProgressLine line(options.progressSeconds);
    if (line.IsDue())
    {
        request.onTick = [&line](const ProbedRun& run) { ShowProgress(run, line); };
    }
    return ProbedRun(request);
}

void
WriteJson(const Receipt& receipt, const ProbedRun& run, const Report& report)
{
    try
    {
        Json json = ReceiptJson(receipt);
        json["provenance"] = Provenance(run.Programs());
        report.WriteJson(json);
    }
    catch (const std::runtime_error& error)
    {
        TryToSay("fast-calendar: WARNING: " + Printable(error.what()) + '\n');
    }
}

} // namespace

int
Run(const Program& program, const RunOptions& options)
{
    const Report report(options.report);
    ProbedRun::Request request{program, options.report.json ? mode::FINGERPRINT : mode::COUNT,
                               options.scheduler, ""};
    request.allocator = FindAllocator(options.allocator);
    try
    {
        const ProbedRun run = Watch(request, options);
        const Receipt receipt{request, run.GetExit(), run.Events(), run.Doubt(), RowsOf(run)};
        TryToSay(ReceiptWords(receipt));
        if (options.report.json)
        {
            WriteJson(receipt, run, report);
        }
        return PassOn(run.GetExit());
    }
    catch (const NoRoom& error)
    {
        TryToSay("fast-calendar: WARNING: " + Printable(error.what()) + ". The program runs on " +
                 options.scheduler + ", but no events are counted\n");
        return PassOn(ProbedRun::WithoutEvidence(request));
    }
}

} // namespace ns3::fastcalendar
