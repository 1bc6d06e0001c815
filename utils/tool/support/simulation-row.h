// SPDX-License-Identifier: GPL-2.0-only

#ifndef FAST_CALENDAR_SIMULATION_ROW_H
#define FAST_CALENDAR_SIMULATION_ROW_H

#include "probed-run.h"

#include <nlohmann/json_fwd.hpp>

namespace ns3::fastcalendar
{

/// One simulation process, as `run` and `validate` list it.
struct SimulationRow
{
    Program arguments;
    uint64_t events = 0;
    uint64_t fingerprint = 0;
    std::optional<Exit> ending{};
    std::optional<int> rank{};
    bool replaced = false;

    bool Succeeded() const
    {
        return ending && ending->Succeeded();
    }

    std::string DescribeEnding() const;
    /// Its arguments, and its rank under MPI.
    std::string Name() const;
};

/// One for each of the run's Simulations.
std::vector<SimulationRow> RowsOf(const ProbedRun& run);
std::string FingerprintText(uint64_t fingerprint);
nlohmann::ordered_json ToJson(const SimulationRow& row);

} // namespace ns3::fastcalendar

#endif
