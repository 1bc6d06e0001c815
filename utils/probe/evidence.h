// SPDX-License-Identifier: GPL-2.0-only

#ifndef FAST_CALENDAR_EVIDENCE_H
#define FAST_CALENDAR_EVIDENCE_H

#include <algorithm>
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
    uint64_t uid; ///< Some trees have widened it.
    uint32_t context;
};

/// The first point at which two schedulers disagreed.
struct Disagreement
{
    /// Events shown on each side of it.
    static constexpr size_t NEIGHBOURS = 3;
    using Next = BoundedList<EventRecord, NEIGHBOURS + 1>;

    bool found;
    uint64_t position; ///< Counts pops from 1.
    BoundedList<EventRecord, NEIGHBOURS> before;
    /// What each would run next. An empty list is an empty queue.
    Next expected;
    Next actual;
};

/// A running hash of all calls on the scheduler, and its value after each stride of them.
/// When the list is full, the stride doubles.
struct Checkpoints
{
    uint64_t calls;
    uint64_t course;
    unsigned strideBits;
    BoundedList<uint64_t, 512> list;
};

/// What the schedulers that run beside the first one add to its figures. Each has a cache line.
struct alignas(64) Tally
{
    uint64_t executed;
    uint64_t now;
    uint64_t pending;
    uint64_t fingerprint;
};

/// Which process this is. In the file its arguments follow the Evidence, each ended by a zero.
struct Identity
{
    int pid;
    bool forked;           ///< It is a copy of another process, with the same arguments.
    int64_t launched;      ///< Nanoseconds on the steady clock, which all processes share.
    Text<1024> executable; ///< As the kernel names it.
    int64_t executableTime;
    int rank; ///< Under MPI, when `ranks` is not 0.
    int ranks;
};

struct Evidence
{
    Identity identity;
    bool exited; ///< Through exit or the end of main; so not by a signal.
    int exitStatus;

    Text<256> scheduler; ///< The type of the object that was really made.
    uint64_t simulations;
    double stepsPerSecond;
    double runSeconds; ///< Wall time from the first event to about the last.
    bool replaced;     ///< The program chose another scheduler, for some or all of its events.
    uint64_t stopAt;   ///< The timestamp of the earliest Simulator::Stop that is pending, or 0.

    // One scheduler at a time writes these, and any others write to `beside`. See AddUp.
    uint64_t executed;
    uint64_t now;
    uint64_t pending;
    uint64_t fingerprint;
    Checkpoints checkpoints;
    std::array<Tally, 32> beside;

    Disagreement difference;
    Disagreement heapFault;
    bool heapTooSlow; ///< So MapScheduler took its place as the reference.

    /// For a reader's copy: makes the figures cover all of the process's schedulers.
    void AddUp()
    {
        for (Tally& tally : beside)
        {
            executed += tally.executed;
            now = std::max(now, tally.now);
            pending += tally.pending;
            fingerprint += tally.fingerprint;
            tally = {};
        }
    }
};

} // namespace ns3::fastcalendar

#endif
