// SPDX-License-Identifier: GPL-2.0-only

#include "profile.h"

#include "../support/probed-run.h"
#include "../support/provenance.h"
#include "../support/signals.h"
#include "gather.h"
#include "report.h"

#include <nlohmann/json.hpp>

namespace ns3::fastcalendar
{
namespace
{

/// One would take the other's place. Two can share a device, such as /dev/null.
void
RefuseSharedFile(const ProfileOptions& options)
{
    std::map<fs::path, std::string> seen;
    for (const auto& [option, path] :
         {std::pair("--json", options.report.json), std::pair("--plot", options.report.plot),
          std::pair("--record", options.record)})
    {
        const bool isOutput = path == "-" || path == "/dev/stdout";
        if (!path || path->empty() || (!isOutput && fs::is_other(*path)))
        {
            continue;
        }
        const auto [first, isNew] =
            seen.emplace(isOutput ? "-" : fs::weakly_canonical(fs::absolute(*path)), option);
        if (!isNew)
        {
            throw std::runtime_error(first->second + " and " + option + " both name " + *path +
                                     "; give each a file of its own");
        }
    }
}

} // namespace

int
ProfileProgram(const Program& program, const ProfileOptions& options)
{
    RefuseSharedFile(options);
    const Report report(options.report);
    std::optional<OutputFile> record;
    if (options.record)
    {
        record.emplace(*options.record);
    }

    const ProfileFacts facts = GatherProfile(program, options, record ? &*record : nullptr);
    const Diagnosis diagnosis = Diagnose(facts);

    report.Say(ProfileWords(facts, diagnosis));
    if (options.report.json)
    {
        Json json = ProfileJson(facts, diagnosis);
        json["provenance"] = Provenance(facts.programs);
        report.WriteJson(json);
    }
    report.Draw("profile", ProfilePlotData(facts, diagnosis), 1100, 720);
    if (record && !facts.traceProblem.empty())
    {
        throw std::runtime_error(facts.traceProblem);
    }
    if (facts.interruptedBy != 0 && facts.exit.Succeeded())
    {
        throw Interrupted{facts.interruptedBy};
    }
    return PassOn(facts.exit);
}

} // namespace ns3::fastcalendar
