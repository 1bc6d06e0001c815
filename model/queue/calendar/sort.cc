// SPDX-License-Identifier: GPL-2.0-only

#include "sort.h"

#include "../storage/bits.h"

#include <algorithm>
#include <cstring>

static_assert(__BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__,
              "CountsToOffsets sums from the low bytes up");

namespace ns3
{
namespace fastcalendar
{
namespace
{

/// Up to this many entries an insertion sort is faster than counting; beyond, it is quadratic.
constexpr size_t FEW_ENTRIES = 8;
/// An entry that must go further back than this is in a cluster, which gets a pass of its own.
/// Less makes needless passes, and more makes long slides.
constexpr size_t LONGEST_SLIDE = 12;
/// Most entries get a bin to themselves, up to as many bins as fit the stack and the cache.
constexpr unsigned MOST_BIN_BITS = 14;
constexpr size_t MOST_BINS = size_t{1} << MOST_BIN_BITS;
constexpr size_t COUNTS_PER_WORD = sizeof(uint64_t) / sizeof(uint16_t);

/// Maps a field of an entry to a bin, keeping the order.
template <typename Field, Field Entry::*FIELD>
struct Binning
{
    uint64_t low;
    unsigned shift;
    size_t bins;

    Binning(const Entry* entries, size_t count)
    {
        // The bits that differ are quicker to find than the least and the most.
        const uint64_t first = entries->*FIELD;
        uint64_t differing = 0;
        for (size_t i = 1; i < count; ++i)
        {
            differing |= entries[i].*FIELD ^ first;
        }
        const unsigned bits = BitWidth(differing);
        low = first & ~LowMask(bits);
        shift = SaturatingSubtract(bits, std::min(BitWidth(count - 1) + 1, MOST_BIN_BITS));
        bins = size_t{1} << (bits - shift);
    }

    size_t operator()(const Entry& entry) const
    {
        return (entry.*FIELD - low) >> shift;
    }
};

/// Moves `*entry` back to its place, but not past `floor`. Returns where it ends.
Entry*
SlideBack(Entry* entry, const Entry* floor)
{
    const Entry moving = *entry;
    do
    {
        *entry = entry[-1];
        --entry;
    } while (entry != floor && Before(moving, entry[-1]));
    *entry = moving;
    return entry;
}

/// Replaces each count with the sum of those before it. One multiplication sums four at a time.
void
CountsToOffsets(uint16_t* counts, size_t words)
{
    constexpr uint64_t ONES = 0x0001000100010001;
    uint64_t total = 0;
    for (; words > 0; --words, counts += COUNTS_PER_WORD)
    {
        uint64_t word = 0;
        std::memcpy(&word, counts, sizeof(word));
        const uint64_t offsets = (word + total) * ONES - word;
        total += word * ONES >> 48;
        std::memcpy(counts, &offsets, sizeof(offsets));
    }
}

/// Stable, so that ties which arrived in order of uid need no more work.
template <typename Bin>
void
CountingSort(const Entry* from, Entry* to, size_t count, const Bin bin)
{
    uint16_t next[MOST_BINS];
    const size_t words = (bin.bins + COUNTS_PER_WORD - 1) / COUNTS_PER_WORD;
    std::memset(next, 0, words * sizeof(uint64_t));
    for (size_t i = 0; i < count; ++i)
    {
        ++next[bin(from[i])];
    }
    CountsToOffsets(next, words);
    for (size_t i = 0; i < count; ++i)
    {
        Store(to[next[bin(from[i])]++], from[i]);
    }
}

/// Sorts the bin that holds `member`, and returns its last entry.
template <typename Bin>
Entry*
SortCluster(Entry* member, Entry* begin, Entry* end, Entry* spare, const Bin bin, QueueWork& work)
{
    const size_t crowded = bin(*member);
    begin = std::partition_point(begin, member, [&](const Entry& e) { return bin(e) < crowded; });
    end = std::partition_point(member, end, [&](const Entry& e) { return bin(e) == crowded; });
    const auto count = static_cast<size_t>(end - begin);
    if (Sort(begin, spare, count, work) != begin)
    {
        std::copy_n(spare, count, begin);
    }
    return end - 1;
}

template <typename Bin>
Entry*
SortByBins(Entry* from, Entry* to, size_t count, const Bin bin, QueueWork& work)
{
    Require(count <= LONGEST_SORT, "a list is split before it is too long to sort");
    CountingSort(from, to, count, bin);
    work.moved += count;
    work.scattered += count;
    Entry* const end = to + count;
    for (Entry* entry = to + 1; entry != end; ++entry)
    {
        if (FAST_CALENDAR_LIKELY(entry[-1].ts < entry->ts) || !Before(*entry, entry[-1]))
        {
            continue;
        }
        if (static_cast<size_t>(entry - to) >= LONGEST_SLIDE &&
            bin(*(entry - LONGEST_SLIDE)) == bin(*entry))
        {
            entry = SortCluster(entry, to, end, from, bin, work);
        }
        else
        {
            SlideBack(entry, to);
        }
    }
    return to;
}

} // namespace

Entry*
Sort(Entry* entries, Entry* spare, size_t count, QueueWork& work)
{
    Entry* const end = entries + count;
    if (count <= FEW_ENTRIES)
    {
        for (size_t i = 1; i < count; ++i)
        {
            if (Before(entries[i], entries[i - 1]))
            {
                SlideBack(entries + i, entries);
            }
        }
        return entries;
    }
    const auto before = [](const Entry& a, const Entry& b) { return Before(a, b); };
    Entry* const middle = std::is_sorted_until(entries, end, before);
    if (middle == end)
    {
        return entries;
    }
    if (std::is_sorted(middle, end, before))
    {
        // Typically one crowd of ties that arrived after a later one.
        std::merge(entries, middle, middle, end, spare, before);
        work.moved += count;
        return spare;
    }
    const Binning<uint64_t, &Entry::ts> byTs(entries, count);
    if (byTs.bins > 1)
    {
        return SortByBins(entries, spare, count, byTs, work);
    }
    return SortByBins(entries, spare, count, Binning<Uid, &Entry::uid>(entries, count), work);
}

} // namespace fastcalendar
} // namespace ns3
