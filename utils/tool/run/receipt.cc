// SPDX-License-Identifier: GPL-2.0-only

#include "receipt.h"

#include "../../probe/fingerprint.h"
#include "../support/schedulers.h"
#include "../support/text.h"

#include "ns3/fast-calendar-scheduler.h"

#include <fmt/format.h>
#include <nlohmann/json.hpp>

namespace ns3::fastcalendar
{

std::vector<std::string>
Warnings(const Receipt& receipt)
{
    std::vector<std::string> warnings;
    for (const SimulationRow& row : receipt.rows)
    {
        // A failure of the command itself shows in its exit status.
        if (!row.Succeeded() && (receipt.exit.Succeeded() || receipt.rows.size() > 1))
        {
            warnings.push_back(fmt::format(
                "`{}` {}", row.Name(),
                row.ending
                    ? "ended with " + row.ending->Describe()
                    : "did not call exit: it crashed, was killed, left by _exit or still runs"));
        }
    }
    return warnings;
}

std::string
ReceiptWords(const Receipt& receipt)
{
    const ProbedRun::Request& request = receipt.request;
    const std::string name =
        request.scheduler +
        (request.scheduler == OURS ? " " + FastCalendarScheduler::GetVersion() : "");
    const std::string with =
        request.allocator.empty() ? "" : ", with malloc from " + Printable(request.allocator);
    std::string words =
        receipt.doubt.empty()
            ? fmt::format("fast-calendar: {} handled {} events{}\n", name, Grouped(receipt.events),
                          with)
            : fmt::format("fast-calendar: WARNING: {} handled {} events: {}\n", name,
                          receipt.events == 0 ? "NO" : "ONLY " + Grouped(receipt.events),
                          receipt.doubt);
    for (const std::string& warning : Warnings(receipt))
    {
        words += "fast-calendar: " + warning + '\n';
    }
    return words;
}

nlohmann::ordered_json
ReceiptJson(const Receipt& receipt)
{
    nlohmann::ordered_json json{{"program", receipt.request.program},
                                {"scheduler", receipt.request.scheduler},
                                {"allocator", receipt.request.allocator},
                                {"exitStatus", receipt.exit.Code()},
                                {"wallSeconds", receipt.exit.wallSeconds},
                                {"events", receipt.events},
                                {"doubt", receipt.doubt},
                                {"fingerprintRecipe", FINGERPRINT_RECIPE},
                                {"processes", nlohmann::ordered_json::array()}};
    for (const SimulationRow& row : receipt.rows)
    {
        json["processes"].push_back(ToJson(row));
    }
    return json;
}

} // namespace ns3::fastcalendar
