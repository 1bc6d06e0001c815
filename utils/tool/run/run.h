// SPDX-License-Identifier: GPL-2.0-only

#ifndef FAST_CALENDAR_RUN_H
#define FAST_CALENDAR_RUN_H

#include "../support/process.h"
#include "../support/schedulers.h"

namespace ns3::fastcalendar
{

int Run(const Program& program, const std::string& scheduler);

} // namespace ns3::fastcalendar

#endif
