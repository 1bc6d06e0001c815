// SPDX-License-Identifier: GPL-2.0-only

#include "match.h"

namespace ns3::fastcalendar
{

std::vector<std::optional<size_t>>
Match(const std::vector<SimulationRow>& rows, const std::vector<SimulationRow>& others)
{
    std::vector<std::optional<size_t>> matches(rows.size());
    std::vector<bool> taken(others.size());
    // Forked processes share their arguments, and arguments can hold the name of a temporary file.
    for (const auto& [byArguments, byEvents] :
         {std::pair(true, true), {true, false}, {false, true}, {false, false}})
    {
        const auto keyOf = [arguments = byArguments, events = byEvents](const SimulationRow& row) {
            return std::tuple(row.rank, arguments ? row.arguments : Program{},
                              events ? row.fingerprint : 0);
        };
        std::multimap<decltype(keyOf(rows[0])), size_t> free;
        for (size_t i = 0; i < others.size(); ++i)
        {
            if (!taken[i])
            {
                free.emplace(keyOf(others[i]), i);
            }
        }
        for (size_t i = 0; i < rows.size(); ++i)
        {
            const auto [first, last] = free.equal_range(keyOf(rows[i]));
            if (!matches[i] && first != last)
            {
                matches[i] = first->second;
                taken[first->second] = true;
                free.erase(first);
            }
        }
    }
    return matches;
}

} // namespace ns3::fastcalendar
