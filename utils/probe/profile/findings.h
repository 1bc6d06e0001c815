// SPDX-License-Identifier: GPL-2.0-only

#ifndef FAST_CALENDAR_FINDINGS_H
#define FAST_CALENDAR_FINDINGS_H

#include "../evidence-file.h"

namespace ns3::fastcalendar
{

struct EventTypeProfile
{
    Text<1024> mangledName;
    uint64_t executed;
    uint64_t cancelled; ///< Among the executed: ns-3 counts those too.
    uint64_t removed;
    uint64_t cancelledInQueue; ///< At the census that found the most.
    uint64_t timed;
    double timedSeconds;
};

struct PendingEvent
{
    EventRecord event;
    size_t type;
    bool cancelled;
};

struct PopulationPoint
{
    uint64_t ts;
    uint64_t pending;
};

struct CalendarHealth
{
    uint64_t buckets;
    uint64_t width;
    uint64_t mostInBuckets;
    BoundedList<uint32_t, 65536> occupancy;
};

/// The profiler's findings.
struct Profile
{
    uint64_t inserted;
    uint64_t removed;
    uint64_t cancelled;
    uint64_t ties;
    uint64_t inThePast;
    size_t firstInThePastType;
    uint32_t highestUid;
    uint64_t peakPending;
    double pendingSum;               ///< Over executed events.
    std::array<uint64_t, 65> delays; ///< By the bit width of the delay, so zero delays come first.
    BoundedList<PopulationPoint, 1024> timeline;
    BoundedList<EventTypeProfile, 1024> types;

    uint64_t censusPending; ///< At the census that found the most cancelled events.
    uint64_t censusCancelled;
    CalendarHealth health;
    uint64_t resizes;
    uint64_t widthChanges;
    uint64_t yearWraps;
    uint64_t splits;

    bool pendingListed;
    uint64_t pendingAtTime;
    BoundedList<PendingEvent, 20> nextEvents;

    uint64_t traceBytes;
    bool traceIsSample;
    Text<512> traceProblem;
    double overheadSeconds; ///< Spent on the trace and on censuses.
};

struct Findings
{
    Evidence evidence;
    Profile profile;
};

constexpr const char* PROFILE_SUFFIX = ".profile";

inline Profile&
OwnProfile()
{
    static auto* const profile = static_cast<Profile*>(MapOwnFile(PROFILE_SUFFIX, sizeof(Profile)));
    return *profile;
}

} // namespace ns3::fastcalendar

#endif
