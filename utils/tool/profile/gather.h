// SPDX-License-Identifier: GPL-2.0-only

#ifndef FAST_CALENDAR_PROFILE_GATHER_H
#define FAST_CALENDAR_PROFILE_GATHER_H

#include "facts.h"
#include "profile.h"

namespace ns3::fastcalendar
{

/// Runs the program, puts its trace in `record` if that is given, and replays it.
/// An interrupt ends this soon, and is returned in the facts.
ProfileFacts GatherProfile(const Program& program, const ProfileOptions& options,
                           const OutputFile* record);

} // namespace ns3::fastcalendar

#endif
