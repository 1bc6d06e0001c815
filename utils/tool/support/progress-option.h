// SPDX-License-Identifier: GPL-2.0-only

#ifndef FAST_CALENDAR_PROGRESS_OPTION_H
#define FAST_CALENDAR_PROGRESS_OPTION_H

#include <CLI/CLI.hpp>
#include <optional>

namespace ns3::fastcalendar
{

inline void
AddProgressOption(CLI::App& verb, std::optional<double>& everySeconds)
{
    const auto set = [&everySeconds](double seconds) {
        if (!std::isnormal(seconds) || seconds < 0)
        {
            throw CLI::ValidationError("--progress needs a number of seconds above zero");
        }
        everySeconds = seconds;
    };
    verb.add_option_function<double>("--progress", set,
                                     "Off a terminal, print a line of progress this often")
        ->type_name("SECONDS");
}

} // namespace ns3::fastcalendar

#endif
