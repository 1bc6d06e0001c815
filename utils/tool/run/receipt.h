// SPDX-License-Identifier: GPL-2.0-only

#ifndef FAST_CALENDAR_RECEIPT_H
#define FAST_CALENDAR_RECEIPT_H

#include "../support/simulation-row.h"

namespace ns3::fastcalendar
{

/// What `run` says when the job has ended.
struct Receipt
{
    ProbedRun::Request request;
    Exit exit;
    uint64_t events = 0;
    std::string doubt;
    std::vector<SimulationRow> rows;
};

/// What a user should know beyond the count of events.
std::vector<std::string> Warnings(const Receipt& receipt);
std::string ReceiptWords(const Receipt& receipt);
nlohmann::ordered_json ReceiptJson(const Receipt& receipt);

} // namespace ns3::fastcalendar

#endif
