// SPDX-License-Identifier: GPL-2.0-only

#ifndef FAST_CALENDAR_STATISTICS_H
#define FAST_CALENDAR_STATISTICS_H

#include <cstdint>
#include <vector>

namespace ns3
{

/// What a FastCalendarScheduler holds now, and what it has done since it was made.
struct FastCalendarStatistics
{
    uint64_t pending = 0;     ///< Events queued.
    uint64_t handled = 0;     ///< Events that RemoveNext has returned.
    uint64_t memoryBytes = 0; ///< Memory held.
    uint64_t buckets = 0;     ///< Buckets in one year.
    uint64_t width = 0;       ///< Time steps in one bucket.
    /// Events in each bucket of the coming year, earliest first. Events that are in order
    /// already, lie beyond the year or are expected to be removed are in no bucket.
    std::vector<uint64_t> occupancy;

    uint64_t growths = 0;        ///< Resizes to more buckets.
    uint64_t shrinks = 0;        ///< Resizes to fewer buckets.
    uint64_t widthChanges = 0;   ///< Times that a sample gave a new width.
    uint64_t yearWraps = 0;      ///< Steps from the last bucket to the first.
    uint64_t directSearches = 0; ///< Jumps over empty years.
    uint64_t saturations = 0;    ///< Times that the end of the 64-bit range cut a year short.
    uint64_t splits = 0;         ///< Crowded buckets that became finer calendars.
    uint64_t spills = 0;         ///< Times that sorted events went back to the buckets.
    uint64_t sweeps = 0;         ///< Times that the clock caught up with timers kept unordered.
    uint64_t releases = 0;       ///< Times that memory was given back.

    uint64_t eventsMoved = 0;    ///< Work: events copied or searched, beyond their first store.
    uint64_t bucketsVisited = 0; ///< Work: buckets opened, made or passed through.

    uint64_t Resizes() const
    {
        return growths + shrinks;
    }

    uint64_t Work() const
    {
        return eventsMoved + bucketsVisited;
    }
};

} // namespace ns3

#endif
