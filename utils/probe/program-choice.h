// SPDX-License-Identifier: GPL-2.0-only

#ifndef FAST_CALENDAR_PROGRAM_CHOICE_H
#define FAST_CALENDAR_PROGRAM_CHOICE_H

#include <string>

namespace ns3::fastcalendar
{

/// The simulator reads SchedulerType through a reference of its own; all else finds it by name.
/// This leaves the first as it is, naming the probe, and puts a stand-in under the name. So what
/// the program sets, prints or saves is as it would be without the tool, and the probe stays in.
void HideSchedulerType();

/// The scheduler that the program has set SchedulerType to; empty if it has set none.
std::string ProgramsChoice();

} // namespace ns3::fastcalendar

#endif
