// SPDX-License-Identifier: GPL-2.0-only

#ifndef FAST_CALENDAR_RUN_OPTIONS_H
#define FAST_CALENDAR_RUN_OPTIONS_H

#include "../support/verb.h"
#include "run.h"

namespace ns3::fastcalendar
{

inline Verb
AddRun(CLI::App& app)
{
    const auto scheduler = std::make_shared<std::string>(OURS);
    CLI::App& run = AddProgramVerb(app, "run", "Run a program on FastCalendarScheduler");
    run.add_option("--scheduler", *scheduler, "Use this TypeId instead");
    return {run, [=](const Program& program) { return Run(program, *scheduler); }};
}

} // namespace ns3::fastcalendar

#endif
