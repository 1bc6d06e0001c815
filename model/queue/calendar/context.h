// SPDX-License-Identifier: GPL-2.0-only

#ifndef FAST_CALENDAR_WORKSHOP_H
#define FAST_CALENDAR_WORKSHOP_H

#include "../../fast-calendar-statistics.h"
#include "../storage/chunk-pool.h"

#include <stdexcept>

namespace ns3
{
namespace fastcalendar
{

/// What all parts of one queue share: their memory, and the tally of their work.
struct Workshop
{
    ChunkPool pool;
    FastCalendarStatistics tally;
};

/// Throws std::logic_error if an invariant is broken.
inline void
Require(bool holds, const char* invariant)
{
    if (!holds)
    {
        throw std::logic_error(invariant);
    }
}

} // namespace fastcalendar
} // namespace ns3

#endif
