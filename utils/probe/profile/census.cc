// SPDX-License-Identifier: GPL-2.0-only

#include "census.h"

#include "../../../model/queue/storage/bits.h"

#include <algorithm>

namespace ns3::fastcalendar
{

using Event = Scheduler::Event;

void
CountCancelled(const FastCalendarScheduler& queue, Ledger& ledger)
{
    Profile& profile = ledger.profile;
    // Every pending event got its type as it came in.
    std::vector<uint64_t> byType(profile.types.count);
    uint64_t pending = 0;
    uint64_t cancelled = 0;
    queue.ForEachPending([&](const Event& ev) {
        ++pending;
        if (ev.impl->IsCancelled())
        {
            ++cancelled;
            ++byType[ledger.TypeOf(*ev.impl)];
        }
    });
    if (cancelled > profile.censusCancelled)
    {
        profile.censusCancelled = cancelled;
        profile.censusPending = pending;
        for (size_t type = 0; type < byType.size(); ++type)
        {
            profile.types.items[type].cancelledInQueue = byType[type];
        }
    }
}

/// Counts by timestamp, because events move to a resized calendar only as they come due.
void
PictureCalendar(const FastCalendarScheduler& queue, uint64_t now, CalendarHealth& health)
{
    const FastCalendarStatistics statistics = queue.GetStatistics();
    // Until the calendar is first sized, one bucket holds everything, which shows nothing.
    std::vector<uint32_t> sizes(statistics.buckets > 1 ? statistics.buckets : 0);
    const unsigned widthBits = BitWidth(statistics.width | 1) - 1;
    uint64_t inBuckets = 0;
    uint64_t used = 0;
    queue.ForEachPending([&](const Event& ev) {
        const uint64_t ahead = (ev.key.m_ts >> widthBits) - (now >> widthBits);
        if (ahead < sizes.size())
        {
            ++sizes[ahead];
            ++inBuckets;
            used = std::max(used, ahead + 1);
        }
    });
    // A later picture shows a better tuned calendar, so it wins unless it is much emptier.
    if (2 * inBuckets >= health.mostInBuckets)
    {
        health.mostInBuckets = std::max(health.mostInBuckets, inBuckets);
        health.inBuckets = inBuckets;
        health.buckets = statistics.buckets;
        health.width = statistics.width;
        health.occupancy = {};
        for (size_t i = 0; i < used; ++i)
        {
            ++health.occupancy[BitWidth(sizes[i])];
        }
    }
}

void
ListPending(const FastCalendarScheduler& queue, Ledger& ledger)
{
    Profile& profile = ledger.profile;
    const auto earlier = [](const PendingEvent& a, const PendingEvent& b) {
        return std::tie(a.ts, a.uid) < std::tie(b.ts, b.uid);
    };
    std::multiset<PendingEvent, decltype(earlier)> earliest(profile.nextEvents.begin(),
                                                            profile.nextEvents.end(), earlier);
    queue.ForEachPending([&](const Event& ev) {
        ++profile.pendingAtTime;
        earliest.insert({ev.key.m_ts, ev.key.m_uid, ev.key.m_context, ledger.TypeOf(*ev.impl),
                         ev.impl->IsCancelled()});
        if (earliest.size() > profile.nextEvents.items.size())
        {
            earliest.erase(std::prev(earliest.end()));
        }
    });
    profile.nextEvents.count = 0;
    for (const PendingEvent& event : earliest)
    {
        profile.nextEvents.Add(event);
    }
    profile.pendingListed = true;
}

} // namespace ns3::fastcalendar
