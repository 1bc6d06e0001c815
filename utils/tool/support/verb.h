// SPDX-License-Identifier: GPL-2.0-only

#ifndef FAST_CALENDAR_VERB_H
#define FAST_CALENDAR_VERB_H

#include "process.h"
#include "report.h"

#include <CLI/CLI.hpp>

namespace ns3::fastcalendar
{

// CLI11 is slow to compile, so each verb declares its options in a header that only main includes.

/// A verb of the tool, with its options declared.
struct Verb
{
    const CLI::App& command;
    /// Call after parsing. Returns the exit status, and throws if it cannot do its job.
    std::function<int(const Program&)> act;
    bool takesProgram = true;
};

inline void
AddReportOptions(CLI::App& verb, ReportOptions& options, bool plots)
{
    verb.add_option_function<std::string>(
            "--json",
            [&options](const std::string& path) { options.json = path.empty() ? "-" : path; },
            "Write the results as JSON, to standard output if no FILE is named")
        ->expected(0, 1)
        ->type_name("[FILE]");
    if (plots)
    {
        verb.add_option("--plot", options.plot, "Draw the results in a .svg, .png or .pdf file")
            ->type_name("FILE");
    }
}

inline void
AddAllocatorOption(CLI::App& verb, std::string& allocator)
{
    verb.add_option("--allocator", allocator,
                    "Use this malloc with our scheduler: mimalloc, tcmalloc, jemalloc or a path")
        ->type_name("NAME");
}

inline CLI::App&
AddProgramVerb(CLI::App& app, const std::string& name, const std::string& purpose)
{
    return *app.add_subcommand(name, purpose)
                ->footer("The program and its arguments follow --, as in: fast-calendar " + name +
                         " -- ./my-simulation --nodes=50");
}

} // namespace ns3::fastcalendar

#endif
