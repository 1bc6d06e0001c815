// SPDX-License-Identifier: GPL-2.0-only

#ifndef FAST_CALENDAR_RESOLUTION_H
#define FAST_CALENDAR_RESOLUTION_H

#include "ns3/nstime.h"

namespace ns3::fastcalendar
{

/// Timestamps in a second. At a resolution of minutes or more, ns-3 rounds a second to none.
inline double
StepsPerSecond()
{
    return Time::GetResolution() < Time::S ? 1 / TimeStep(1).GetSeconds() : Seconds(1).GetDouble();
}

} // namespace ns3::fastcalendar

#endif
