// SPDX-License-Identifier: GPL-2.0-only

#ifndef FAST_CALENDAR_RUN_OPTIONS_H
#define FAST_CALENDAR_RUN_OPTIONS_H

#include "../support/progress-option.h"
#include "../support/verb.h"
#include "run.h"

namespace ns3::fastcalendar
{

inline Verb
AddRun(CLI::App& app)
{
    const auto options = std::make_shared<RunOptions>();
    CLI::App& run = AddProgramVerb(app, "run", "Run a program on FastCalendarScheduler");
    run.add_option("--scheduler", options->scheduler, "Use this TypeId instead");
    AddAllocatorOption(run, options->allocator);
    AddProgressOption(run, options->progressSeconds);
    AddReportOptions(run, options->report, false);
    return {run, [=](const Program& program) { return Run(program, *options); }};
}

} // namespace ns3::fastcalendar

#endif
