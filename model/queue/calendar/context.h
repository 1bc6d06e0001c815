// SPDX-License-Identifier: GPL-2.0-only

#ifndef FAST_CALENDAR_CONTEXT_H
#define FAST_CALENDAR_CONTEXT_H

#include "../../fast-calendar-statistics.h"
#include "../storage/chunk-pool.h"

#include <stdexcept>

namespace ns3
{
namespace fastcalendar
{

/// What the queue has cost so far, beyond storing each event once.
struct QueueWork
{
    uint64_t removals = 0;
    uint64_t deferred = 0;  ///< Inserts beyond the limit.
    uint64_t loaded = 0;    ///< Events that refills brought to the front.
    uint64_t moved = 0;     ///< Other events copied or searched, one at a time.
    uint64_t scattered = 0; ///< Those of them that a counting sort moved.
    uint64_t visited = 0;   ///< Buckets opened, made or passed through.
    uint64_t splits = 0;
    uint64_t refills = 0;
    uint64_t releases = 0;
    uint64_t surprises = 0; ///< Unforeseeable branches, in searches of the front.
    uint64_t stepped = 0;   ///< Events that those searches stepped over.
    uint64_t shifted = 0;   ///< Events that memmove has shifted along the array.
    uint64_t skips = 0;     ///< Inserts into the wheel that had no slot in use near them.
    uint64_t skipped = 0;   ///< Stretches of its bitmap that were then read.
    uint64_t turns = 0;     ///< Of the wheel.
    uint64_t reranks = 0;   ///< Changes to the ranking of the delay lists.
};

/// What all parts of one queue share.
struct QueueContext
{
    ChunkPool pool;
    QueueWork work;
    /// For GetStatistics alone: no decision reads it.
    FastCalendarStatistics report;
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
