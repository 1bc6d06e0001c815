// SPDX-License-Identifier: GPL-2.0-only

#ifndef FAST_CALENDAR_PROBE_ENVIRONMENT_H
#define FAST_CALENDAR_PROBE_ENVIRONMENT_H

#include "probed-run.h"

namespace ns3::fastcalendar
{

/// The variables that put the probe into a program, with its files in `folder`.
std::map<std::string, std::string> ProbeEnvironment(const ProbedRun::Request& request,
                                                    const fs::path& folder);

/// A name for a library that LD_PRELOAD can hold: a link in `folder`, if it has a space or a colon.
std::string Preloadable(const fs::path& library, const fs::path& folder);

} // namespace ns3::fastcalendar

#endif
