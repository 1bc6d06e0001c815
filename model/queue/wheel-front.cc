// SPDX-License-Identifier: GPL-2.0-only

#include "wheel-front.h"

#include "calendar/context.h"

#include <algorithm>

namespace ns3
{
namespace fastcalendar
{
namespace
{

/// Nodes double from here. More would not fit a small empty queue.
constexpr size_t FEWEST_NODES = 32;
/// Slots for each pending event, as a power of two. With fewer, more events fall beyond the window
/// and are moved twice.
constexpr unsigned SLOTS_PER_EVENT_BITS = 5;
/// Fewer slots than the first make a tiny queue refill often. More than the second crowd the cache.
constexpr unsigned FEWEST_SLOT_BITS = 11;
constexpr unsigned MOST_SLOT_BITS = 15;
/// Steps of searching between two looks at the width. Fewer slow the searches; more delay a spill.
constexpr uint64_t ALLOWANCE = 64;
/// Searches are common at one step for this many events, and rare at one for that many. A slot
/// twice as wide doubles them, so a ratio under four would make the width swing.
constexpr uint64_t COMMON = 12;
constexpr uint64_t RARE = 4 * COMMON;
/// Events between two widenings. With fewer, chance decides; with more, a new load is followed
/// slowly.
constexpr uint64_t LEAST_PATIENCE = 512;
constexpr uint64_t MOST_PATIENCE = 32768;

} // namespace

void
WheelFront::Prepare(size_t population, uint64_t traffic)
{
    if (traffic - m_trafficAtReview >= LEAST_PATIENCE + m_patience)
    {
        if ((m_steps - m_stepsAtReview) * RARE < traffic - m_trafficAtReview)
        {
            m_wantedWidthBits = m_widthBits + 1;
            m_patience = m_widenedLast ? m_patience / 2 : m_patience;
            m_widenedLast = true;
        }
        m_trafficAtReview = traffic;
        m_stepsAtReview = m_steps;
    }
    const unsigned wanted = BitWidth(population) + SLOTS_PER_EVENT_BITS;
    const size_t slots = size_t{1} << Clamp(wanted, FEWEST_SLOT_BITS, MOST_SLOT_BITS);
    if (slots > m_lasts.size())
    {
        m_mask = slots - 1;
        m_lasts.assign(slots, Link{NONE});
        m_occupied.assign(slots / WORD + 1, 0);
        m_occupied.back() = 1;
        m_nodes.resize(std::max<size_t>(m_nodes.size(), 1));
    }
    m_widthBits = std::min(m_wantedWidthBits, 64 - BitWidth(m_mask));
}

bool
WheelFront::Grow()
{
    constexpr size_t LINKS_PER_NODE = sizeof(Node) / LINK_UNIT;
    const size_t old = m_nodes.size();
    const size_t count = std::max(2 * old, FEWEST_NODES);
    if ((count - 1) * LINKS_PER_NODE > UINT16_MAX)
    {
        return false;
    }
    m_nodes.resize(count);
    for (size_t node = count - 1; node >= old; --node)
    {
        m_nodes[node].next = static_cast<Link>(m_free);
        m_free = node * LINKS_PER_NODE;
    }
    return true;
}

bool
WheelFront::Insert(const Entry& entry)
{
    if (m_free == NONE && !Grow())
    {
        return false;
    }
    const size_t slot = SlotOf(entry.ts);
    m_firstWord = std::min(m_firstWord, slot / WORD);
    return TryAppend(slot, entry) || InsertBySearch(slot, entry);
}

bool
WheelFront::Remove(const Key& key)
{
    const size_t slot = SlotOf(key.ts);
    const size_t last = m_lasts[slot];
    if (last == NONE)
    {
        return false;
    }
    size_t previous = last;
    for (; !SameKey(At(At(previous).next).entry, key); ++m_steps)
    {
        previous = At(previous).next;
        if (previous == last)
        {
            return false;
        }
    }
    const size_t link = At(previous).next;
    const bool emptied = link == previous;
    m_lasts[slot] = static_cast<Link>(Select(emptied, NONE, Select(link == last, previous, last)));
    m_occupied[slot / WORD] ^= uint64_t{emptied} << slot % WORD;
    Unlink(previous);
    return true;
}

bool
WheelFront::NarrowIfCrowded(uint64_t ts, uint64_t traffic)
{
    m_stepLimit = m_steps + ALLOWANCE;
    if (m_steps - m_stepsAtReview <= ALLOWANCE + (traffic - m_trafficAtReview) / COMMON)
    {
        return false;
    }
    // The slot that was just searched shows how narrow is narrow enough.
    const size_t last = m_lasts[SlotOf(ts)];
    const uint64_t ticks = last == NONE ? 0 : At(last).entry.ts - At(At(last).next).entry.ts;
    uint64_t crowd = 1;
    for (size_t link = last == NONE ? last : At(last).next; link != last; link = At(link).next)
    {
        ++crowd;
    }
    m_wantedWidthBits = SaturatingSubtract(m_widthBits, 1);
    if (ticks > 0)
    {
        m_wantedWidthBits = std::min(m_wantedWidthBits, BitWidth(ticks / crowd) + 1);
    }
    m_patience =
        m_widenedLast ? std::min(8 * m_patience + LEAST_PATIENCE, MOST_PATIENCE) : m_patience;
    m_widenedLast = false;
    m_trafficAtReview = traffic;
    m_stepsAtReview = m_steps;
    return true;
}

void
WheelFront::ForEach(const Visitor& visit) const
{
    for (size_t word = 0; word < m_lasts.size() / WORD; ++word)
    {
        for (uint64_t bits = m_occupied[word]; bits != 0; bits &= bits - 1)
        {
            const size_t last = m_lasts[word * WORD + LowestBit(bits)];
            size_t link = last;
            do
            {
                link = At(link).next;
                visit(At(link).entry);
            } while (link != last);
        }
    }
}

size_t
WheelFront::Bytes() const
{
    return m_nodes.size() * sizeof(Node) + m_lasts.size() * sizeof(Link) +
           m_occupied.size() * sizeof(uint64_t);
}

void
WheelFront::CheckInvariants() const
{
    for (size_t slot = 0; slot < m_lasts.size(); ++slot)
    {
        const bool used = m_lasts[slot] != NONE;
        Require(used == ((m_occupied[slot / WORD] >> slot % WORD & 1) != 0),
                "the wheel's bitmap marks the slots in use");
        if (used)
        {
            Require(slot / WORD >= m_firstWord, "no slot is in use before the first word");
            Require(SlotOf(At(m_lasts[slot]).entry.ts) == slot, "an event is in its own slot");
        }
    }
}

} // namespace fastcalendar
} // namespace ns3
