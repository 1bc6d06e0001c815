// SPDX-License-Identifier: GPL-2.0-only

#include "timer-table.h"

#include "storage/bits.h"

#include <algorithm>

namespace ns3
{
namespace fastcalendar
{
namespace
{

/// Four slots or more to an event. With fewer, timers push each other out; more are slow to sweep.
constexpr unsigned SPARE_BITS = 2;
/// The table takes up to 12 MiB. Beside a large pool, where bytes for each event count, it takes
/// under 1 MiB, and serves only timers that are soon removed.
constexpr unsigned MOST_SLOT_BITS = 19;
constexpr unsigned THRIFTY_SLOT_BITS = 14;
constexpr size_t LARGE_POOL_BYTES = size_t{12} << 20;
/// A hit saves what it costs to sweep this many slots. Set low, a useful table closes; set high, a
/// useless one stays.
constexpr uint64_t SLOTS_PER_HIT = 16;
/// Rarer removals cost too little to be worth a table.
constexpr uint64_t POPS_PER_MISS = 16;
/// With less, failed trials show in the run time; with more, a new load waits long for the table.
constexpr uint64_t MOST_PATIENCE = 64;

} // namespace

uint64_t
TimerTable::GateBeforeRemovals() const
{
    return std::max<uint64_t>(*std::min_element(m_removed.begin(), m_removed.end()), 1) - 1;
}

void
TimerTable::Review(size_t population, uint64_t pops, size_t poolBytes)
{
    const bool frequent = m_misses * POPS_PER_MISS >= pops - m_popsAtReview;
    m_misses = 0;
    m_popsAtReview = pops;
    if (!frequent)
    {
        return;
    }
    m_gate = std::min(m_gate, GateBeforeRemovals());
    const unsigned mostBits = poolBytes > LARGE_POOL_BYTES ? THRIFTY_SLOT_BITS : MOST_SLOT_BITS;
    const size_t slots = size_t{1} << std::min(BitWidth(population) + SPARE_BITS, mostBits);
    if (slots > m_slots.size())
    {
        // Uids that had slots of their own still do under a longer mask.
        std::vector<Entry> larger(slots);
        m_mask = slots - 1;
        ForEach([&](const Entry& entry) { larger[entry.uid & m_mask] = entry; });
        m_slots.swap(larger);
    }
}

size_t
TimerTable::Sweep(const Visitor& evict)
{
    const size_t slots = m_slots.size();
    const bool paid = m_hits * SLOTS_PER_HIT >= slots && GateBeforeRemovals() > m_gate;
    const uint64_t gate = paid ? GateBeforeRemovals() : LAST_TICK;
    for (Entry& slot : m_slots)
    {
        // FREE wraps to the top, so one comparison passes over free slots and late events alike.
        if (slot.ts - 1 < gate)
        {
            evict(slot);
            slot.ts = FREE;
            --m_size;
        }
    }
    m_gate = gate;
    m_hits = 0;
    m_patience = paid ? 1 : std::min(2 * m_patience, MOST_PATIENCE);
    if (!paid)
    {
        m_slots = std::vector<Entry>();
    }
    return slots;
}

void
TimerTable::ForEach(const Visitor& visit) const
{
    for (const Entry& slot : m_slots)
    {
        if (slot.ts != FREE)
        {
            visit(slot);
        }
    }
}

} // namespace fastcalendar
} // namespace ns3
