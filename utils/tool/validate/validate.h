// SPDX-License-Identifier: GPL-2.0-only

#ifndef FAST_CALENDAR_VALIDATE_H
#define FAST_CALENDAR_VALIDATE_H

#include "../support/process.h"
#include "../support/report.h"
#include "../support/schedulers.h"

namespace ns3::fastcalendar
{

struct ValidateOptions
{
    std::string scheduler = OURS;
    std::string against = HEAP;
    bool lockstep = false;
    std::string allocator;
};

int Validate(const Program& program, const ValidateOptions& options, const Report& report);

} // namespace ns3::fastcalendar

#endif
