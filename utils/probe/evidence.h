// SPDX-License-Identifier: GPL-2.0-only

#ifndef FAST_CALENDAR_EVIDENCE_H
#define FAST_CALENDAR_EVIDENCE_H

#include <array>
#include <cstdint>
#include <string_view>

// What the probe learns in one process. It lives in a file mapped into memory, so the tool can
// watch it grow and still has it after a crash. Plain data only: a new file is all zeros.
namespace ns3::fastcalendar
{

template <size_t CAPACITY>
struct Text
{
    std::array<char, CAPACITY> characters;

    void Set(std::string_view text)
    {
        characters[text.copy(characters.data(), CAPACITY - 1)] = '\0';
    }

    const char* Get() const
    {
        return characters.data();
    }
};

template <typename Item, size_t CAPACITY>
struct BoundedList
{
    size_t count;
    std::array<Item, CAPACITY> items;

    bool IsFull() const
    {
        return count == CAPACITY;
    }

    /// Drops the item if the list is full.
    void Add(const Item& item)
    {
        if (!IsFull())
        {
            items[count++] = item;
        }
    }

    const Item* begin() const
    {
        return items.data();
    }

    const Item* end() const
    {
        return items.data() + count;
    }
};

struct EventRecord
{
    uint64_t ts;
    uint32_t uid;
    uint32_t context;
};

/// The first point at which two schedulers disagreed.
struct Disagreement
{
    /// Events shown on each side of it.
    static constexpr size_t NEIGHBOURS = 3;

    bool found;
    uint64_t position; ///< Counts pops from 1.
    BoundedList<EventRecord, NEIGHBOURS> before;
    /// What each would run next. An empty list is an empty queue.
    BoundedList<EventRecord, NEIGHBOURS + 1> expected;
    BoundedList<EventRecord, NEIGHBOURS + 1> actual;
};

struct Evidence
{
    Text<256> scheduler; ///< The type of the object that was really made.
    uint64_t simulations;
    uint64_t executed;
    uint64_t now;
    double stepsPerSecond;
    double runSeconds; ///< Wall time from the first event to about the last.
    bool replaced;     ///< The program chose another scheduler, for some or all of its events.
    uint64_t fingerprint;
    Disagreement difference;
    Disagreement heapFault;
};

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

/// The profiler's findings, which follow the Evidence in its file.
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
    Profile profile; ///< Present only when profiling.
};

} // namespace ns3::fastcalendar

#endif
