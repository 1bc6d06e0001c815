// SPDX-License-Identifier: GPL-2.0-only

#ifndef FAST_CALENDAR_PROFILE_DATA_H
#define FAST_CALENDAR_PROFILE_DATA_H

#include "../event-identity.h"
#include "../evidence.h"

#include <chrono>

// What the profiler learns in one process. Like the evidence, it is plain data in a mapped file,
// so the tool can watch it and still has it after a crash.
namespace ns3::fastcalendar
{

constexpr const char* PROFILE_SUFFIX = ".profile";

/// Wall time from the cheapest clock. It is the same in every process, and the tool finds its rate.
inline uint64_t
Ticks()
{
#ifdef __x86_64__
    return __builtin_ia32_rdtsc();
#else
    return static_cast<uint64_t>(std::chrono::steady_clock::now().time_since_epoch().count());
#endif
}

/// Events run, and the time spent in them.
struct Work
{
    uint64_t events;
    uint64_t ticks;
};

struct TimelinePoint
{
    uint64_t ts;
    uint64_t pending;
    uint64_t residentBytes;
    Work work; ///< So far.
};

/// More points than a plot has room for.
constexpr size_t TIMELINE_POINTS = 256;
/// The timeline is cut into at most this many stages, and at least half as many.
constexpr size_t STAGES = 8;

/// The events that call one function.
struct alignas(64) EventTypeProfile
{
    Work work;
    uint64_t longestTicks;
    uint64_t running;   ///< Events that have not returned; more than one only with threads.
    uint64_t startedAt; ///< Of the latest.
    uint64_t startedTs;
    uint64_t lastTurn; ///< The number of the latest among all events.
    uint64_t pending;
    /// `pending` as it was when the queue peaked at `peakSeen`. See PendingAtPeak.
    uint64_t pendingAtPeak;
    uint64_t peakSeen;
    uint64_t cancelled; ///< Among the executed: ns-3 counts those too.
    uint64_t removed;
    uint64_t cancelledInQueue;       ///< At the census that found the most.
    std::array<Work, STAGES> stages; ///< `work` as each stage began.
    EventIdentity identity;

    /// A type that has not changed since the peak still holds what it held then. So a new peak
    /// need not visit every type.
    uint64_t PendingAtPeak(uint64_t peak) const
    {
        return peakSeen == peak ? pendingAtPeak : pending;
    }
};

struct PendingEvent
{
    uint64_t ts;
    uint64_t uid;
    uint32_t context;
    uint32_t type;
    bool cancelled;
};

/// A chain of events that schedule one another with no delay, and is still going.
struct ZeroDelayChain
{
    uint64_t ts;
    Work work; ///< At that time. It has no events if there is no such chain.
};

struct CalendarHealth
{
    uint64_t buckets;
    uint64_t width;
    uint64_t mostInBuckets;
    uint64_t inBuckets;
    /// Buckets by the bit width of their number of events, up to the last bucket in use.
    std::array<uint64_t, 33> occupancy;
    uint64_t resizes;
    uint64_t widthChanges;
    uint64_t yearWraps;
    uint64_t splits;
};

/// MapScheduler replays this many in a few tenths of a second.
constexpr uint64_t BRIEF_TRACE_EVENTS = 400'000;

struct Profile
{
    uint64_t simulations; ///< That ran events.
    bool severalQueues;   ///< At once, as a parallel engine has.

    uint64_t startedAt; ///< These four are readings of Ticks, or 0.
    uint64_t firstEventAt;
    uint64_t lastEventAt;
    uint64_t exitedAt;
    uint64_t overheadTicks; ///< Spent on the trace, the timeline and censuses.
    double cpuSeconds;      ///< Of the whole process.

    Work work;
    uint64_t now;
    uint64_t running; ///< Events that have not returned. They are not in `work` yet.
    bool ended;       ///< The last simulation has been destroyed.
    ZeroDelayChain chain;

    uint64_t inserted;
    uint64_t removed;
    uint64_t cancelled;
    uint64_t ties;
    uint64_t inThePast;
    uint32_t firstInThePastType;
    uint64_t highestUid;
    uint64_t pending;
    uint64_t peakPending;
    uint64_t peakAt;
    double pendingSum;               ///< Over executed events.
    std::array<uint64_t, 65> delays; ///< By the bit width of the delay, so zero delays come first.
    BoundedList<TimelinePoint, TIMELINE_POINTS> timeline; ///< Of the last simulation.

    uint64_t censusPending; ///< At the census that found the most cancelled events.
    uint64_t censusCancelled;
    CalendarHealth health;

    bool pendingListed;
    uint64_t pendingAtTime;
    BoundedList<PendingEvent, 20> nextEvents;

    uint64_t traceBytes;
    uint64_t briefTraceBytes; ///< Up to BRIEF_TRACE_EVENTS.
    bool traceIsSample;
    Text<512> traceProblem;

    /// Last, since the file ends with the rows in use. The first row is for all that find no room.
    BoundedList<EventTypeProfile, 4096> types;
};

} // namespace ns3::fastcalendar

#endif
