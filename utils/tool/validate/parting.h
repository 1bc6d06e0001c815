// SPDX-License-Identifier: GPL-2.0-only

#ifndef FAST_CALENDAR_PARTING_H
#define FAST_CALENDAR_PARTING_H

#include "facts.h"

namespace ns3::fastcalendar
{

/// A run that was made, and how to make it again.
struct Attempt
{
    ProbedRun::Request request;
    ProbedRun run;
};

/// Runs both again, with a closer look at the stretch in which this simulation's checkpoints part.
/// None if they do not, or if the new runs part elsewhere.
std::optional<Parting> FindParting(const Attempt& one, const Attempt& other,
                                   const SimulationRow& simulation);

} // namespace ns3::fastcalendar

#endif
