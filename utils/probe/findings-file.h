// SPDX-License-Identifier: GPL-2.0-only

#ifndef FAST_CALENDAR_FINDINGS_FILE_H
#define FAST_CALENDAR_FINDINGS_FILE_H

#include "evidence.h"

#include <string>

namespace ns3::fastcalendar
{

/// This process's findings, made at the first call. A forked child gets a file of its own.
Findings& OwnFindings();

/// The name that this process's files share, before their suffix.
std::string OwnFileStem();

} // namespace ns3::fastcalendar

#endif
