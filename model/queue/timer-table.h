// SPDX-License-Identifier: GPL-2.0-only

#ifndef FAST_CALENDAR_TIMER_TABLE_H
#define FAST_CALENDAR_TIMER_TABLE_H

#include "storage/entry.h"

#include <array>
#include <cstddef>
#include <vector>

namespace ns3
{
namespace fastcalendar
{

/**
 * Most timers are removed long before they are due, so ordering them is wasted. While removals are
 * frequent, new events later than a gate wait here, in a table indexed by uid. They are evicted if
 * the clock reaches the gate, or if a newer event needs their slot.
 */
class TimerTable
{
  public:
    /// Every event here is later than this. No event is, while the table is closed.
    uint64_t Gate() const
    {
        return m_gate;
    }

    bool IsOpen() const
    {
        return m_gate != LAST_TICK;
    }

    size_t Size() const
    {
        return m_size;
    }

    template <typename K>
    bool Takes(const K& key) const
    {
        return !FAST_CALENDAR_LIKELY(key.ts <= m_gate);
    }

    /// For an event that the table takes. Fails if its slot is in use.
    bool TryInsert(const Entry& entry)
    {
        Entry& slot = SlotOf(entry.uid);
        if (slot.ts != FREE)
        {
            return false;
        }
        Store(slot, entry);
        ++m_size;
        return true;
    }

    /// Takes a slot that is in use, and returns the event that it held.
    Entry Displace(const Entry& entry)
    {
        Entry older = SlotOf(entry.uid);
        Store(SlotOf(entry.uid), entry);
        return older;
    }

    bool TryRemove(const Key& key)
    {
        if (!Takes(key) || !SameKey(SlotOf(key.uid), key))
        {
            return false;
        }
        SlotOf(key.uid).ts = FREE;
        --m_size;
        ++m_hits;
        NoteRemoval(key);
        return true;
    }

    /// Call after a removal from elsewhere. Enough of them open the table, or make it larger.
    void NoteMiss(const Key& key, size_t population, uint64_t pops, size_t poolBytes)
    {
        NoteRemoval(key);
        if (++m_misses >= m_patience * (population + FEWEST_MISSES) / EVENTS_PER_MISS)
        {
            Review(population, pops, poolBytes);
        }
    }

    /// The clock is at the gate. Moves it on if the hits have paid for that, and closes otherwise.
    /// Returns the number of slots searched.
    size_t Sweep(const Visitor& evict);

    void ForEach(const Visitor& visit) const;

    size_t Bytes() const
    {
        return m_slots.size() * sizeof(Entry);
    }

  private:
    /// No event here has this timestamp, since no gate is below it.
    static constexpr uint64_t FREE = 0;
    /// A few removals say nothing about the next.
    static constexpr uint64_t FEWEST_MISSES = 128;
    /// Misses for a quarter of the population pay for making the table and for closing it.
    static constexpr uint64_t EVENTS_PER_MISS = 4;

    Entry& SlotOf(uint64_t uid)
    {
        return m_slots[uid & m_mask];
    }

    void NoteRemoval(const Key& key)
    {
        m_removed[m_removals++ % m_removed.size()] = key.ts;
    }

    void Review(size_t population, uint64_t pops, size_t poolBytes);
    uint64_t GateBeforeRemovals() const;

    uint64_t m_gate = LAST_TICK;
    size_t m_mask = 0;
    size_t m_size = 0;
    std::vector<Entry> m_slots;
    uint64_t m_hits = 0;   ///< Since the last sweep.
    uint64_t m_misses = 0; ///< Since the last review.
    uint64_t m_popsAtReview = 0;
    uint64_t m_patience = 1; ///< Grows each time that opening did not pay.
    uint64_t m_removals = 0;
    /// The latest removals' timestamps. The gate is below all, so it keeps out about 1 in 32.
    std::array<uint64_t, 32> m_removed{};
};

} // namespace fastcalendar
} // namespace ns3

#endif
