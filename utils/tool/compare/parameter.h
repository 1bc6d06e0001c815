// SPDX-License-Identifier: GPL-2.0-only

#ifndef FAST_CALENDAR_COMPARE_PARAMETER_H
#define FAST_CALENDAR_COMPARE_PARAMETER_H

#include "../support/process.h"

namespace ns3::fastcalendar::compare
{

/// The values of "a,b,c". As in hyperfine, a backslash escapes a comma or another backslash.
std::vector<std::string> SplitValues(const std::string& list);

/// The program with the value in place of each {name}. Throws std::runtime_error if it has none.
Program Substitute(Program program, const std::string& name, const std::string& value);

/// The finite number that the whole value spells, if any.
std::optional<double> AsNumber(const std::string& value);

} // namespace ns3::fastcalendar::compare

#endif
