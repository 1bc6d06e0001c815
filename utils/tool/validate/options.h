// SPDX-License-Identifier: GPL-2.0-only

#ifndef FAST_CALENDAR_VALIDATE_OPTIONS_H
#define FAST_CALENDAR_VALIDATE_OPTIONS_H

#include "../support/verb.h"
#include "validate.h"

namespace ns3::fastcalendar
{

inline Verb
AddValidate(CLI::App& app)
{
    const auto options = std::make_shared<ValidateOptions>();
    const auto report = std::make_shared<ReportOptions>();
    CLI::App& validate = AddProgramVerb(app, "validate",
                                        "Prove that a program's results do not change. Exit "
                                        "status: 0 identical, 1 different, 2 inconclusive");
    validate.add_option("--scheduler", options->scheduler, "The TypeId to check");
    validate.add_option("--against", options->against, "The TypeId of the reference");
    validate.add_flag("--lockstep", options->lockstep,
                      "Run only once: for long, realtime or unrepeatable programs");
    AddAllocatorOption(validate, options->allocator);
    AddReportOptions(validate, *report, false);
    return {validate,
            [=](const Program& program) { return Validate(program, *options, Report(*report)); }};
}

} // namespace ns3::fastcalendar

#endif
