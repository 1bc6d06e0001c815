// SPDX-License-Identifier: GPL-2.0-only

#ifndef FAST_CALENDAR_COMPARE_OPTIONS_H
#define FAST_CALENDAR_COMPARE_OPTIONS_H

#include "../support/verb.h"
#include "compare.h"

namespace ns3::fastcalendar
{

inline Verb
AddCompare(CLI::App& app)
{
    const auto options = std::make_shared<CompareOptions>();
    const auto report = std::make_shared<ReportOptions>();
    CLI::App& compare = AddProgramVerb(app, "compare", "Time a program under each scheduler");
    compare
        .add_option("--scheduler", options->schedulers,
                    "Compare with these TypeIds, not with ns-3's own")
        ->delimiter(',')
        ->default_str("");
    compare.add_option("--repeats", options->repeats, "Runs under each scheduler")
        ->check(CLI::Range(2, 10000));
    compare
        .add_option("--cutoff", options->cutoff,
                    "End a run that takes this many times as long as ours")
        ->check(CLI::Range(1.0, 1e6));
    compare
        .add_option_function<std::pair<std::string, std::string>>(
            "--parameter-list", [=](const auto& given) { options->parameter = given; },
            "Time each value, in place of {NAME} in the program's arguments")
        ->type_name("NAME A,B,C");
    AddAllocatorOption(compare, options->allocator);
    AddReportOptions(compare, *report, true);
    compare.add_option("--title", options->title, "The plot's title, in place of the command")
        ->needs("--plot");
    return {compare,
            [=](const Program& program) { return Compare(program, *options, Report(*report)); }};
}

} // namespace ns3::fastcalendar

#endif
