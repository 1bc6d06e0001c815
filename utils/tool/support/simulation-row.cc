// SPDX-License-Identifier: GPL-2.0-only

#include "simulation-row.h"

#include "text.h"

#include <fmt/format.h>
#include <nlohmann/json.hpp>

namespace ns3::fastcalendar
{

std::string
SimulationRow::DescribeEnding() const
{
    return ending ? ending->Describe() : "no exit seen";
}

std::string
SimulationRow::Name() const
{
    // The arguments tell the runs of a sweep apart, and a build folder's path would hide them.
    Program words = arguments;
    if (!words.empty())
    {
        words[0] = fs::path(words[0]).filename();
    }
    return Joined(words) + (rank ? fmt::format(" (rank {})", *rank) : "");
}

std::vector<SimulationRow>
RowsOf(const ProbedRun& run)
{
    std::vector<SimulationRow> rows;
    for (const ProbedRun::Process* process : run.Simulations())
    {
        const Evidence& evidence = process->evidence;
        rows.push_back(
            {process->arguments, evidence.executed, evidence.fingerprint, process->ending,
             evidence.identity.ranks > 0 ? std::optional(evidence.identity.rank) : std::nullopt,
             evidence.replaced});
    }
    return rows;
}

std::string
FingerprintText(uint64_t fingerprint)
{
    return fmt::format("{:016x}", fingerprint);
}

nlohmann::ordered_json
ToJson(const SimulationRow& row)
{
    using Json = nlohmann::ordered_json;
    return {{"arguments", row.arguments},
            {"rank", row.rank ? Json(*row.rank) : Json()},
            {"events", row.events},
            {"fingerprint", FingerprintText(row.fingerprint)},
            {"ended", row.DescribeEnding()},
            {"exitStatus", row.ending ? Json(row.ending->Code()) : Json()},
            {"replaced", row.replaced}};
}

} // namespace ns3::fastcalendar
