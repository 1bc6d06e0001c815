// SPDX-License-Identifier: GPL-2.0-only

#ifndef FAST_CALENDAR_WHEEL_FRONT_H
#define FAST_CALENDAR_WHEEL_FRONT_H

#include "storage/bits.h"
#include "storage/entry.h"

#include <vector>

namespace ns3
{
namespace fastcalendar
{

/**
 * The earliest events in a timing wheel: one window of time, cut into equal slots. Each slot is a
 * sorted list, and a bitmap marks those in use.
 *
 *     bitmap   0   1   0   0   1   1   0
 *     slots  |   | a |   |   | b | d |   |      Pop takes the first event of the first slot in use.
 *                              c                Insert puts an event at the end of its slot.
 *
 * Slots are so narrow that most hold one timestamp or none, and ties arrive in order of uid. So an
 * insert seldom has to search, and neither call has a branch that the processor cannot predict.
 */
class WheelFront
{
  public:
    /// The longest list that a refill should take whole. More would leave too few nodes for
    /// inserts.
    static constexpr size_t LONGEST_BATCH = 4096;

    /// Call before each refill, with Effort::Traffic. The wheel gets slots in a
    /// number that suits `population`, and they widen if searches have been rare.
    void Prepare(size_t population, uint64_t traffic);

    /// The window is 2^WindowBits() ticks long, and starts at a multiple of that.
    unsigned WindowBits() const
    {
        return BitWidth(m_mask) + m_widthBits;
    }

    /// Gives an empty wheel the window that holds `ts`. No event beyond it may be inserted.
    void MoveTo(uint64_t ts)
    {
        m_start = ts & ~LowMask(WindowBits());
        m_firstWord = 0;
    }

    /// Fails if there is no free node, if the event is before the first in use, or if it needs a
    /// search and the allowance for those is spent.
    bool TryInsert(const Entry& entry)
    {
        const size_t slot = (entry.ts - m_start) >> m_widthBits;
        return FAST_CALENDAR_LIKELY(slot <= m_mask && slot / WORD >= m_firstWord &&
                                    m_free != NONE) &&
               (TryAppend(slot, entry) || (!HasSpentAllowance() && InsertBySearch(slot, entry)));
    }

    /// Fails only if the wheel is as large as it may get.
    bool Insert(const Entry& entry);
    /// Returns false if no event has this key.
    bool Remove(const Key& key);

    /// The events that searches have ever looked at.
    uint64_t Steps() const
    {
        return m_steps;
    }

    /// How often the next event was not in the same word of the bitmap.
    uint64_t Skips() const
    {
        return m_skips;
    }

    /// Searches have an allowance, so that the width is looked at now and then.
    bool HasSpentAllowance() const
    {
        return m_steps >= m_stepLimit;
    }

    /// Renews the allowance, after a search at `ts`. If this returns true, searches have become
    /// common: spill the wheel, and the next refill has narrower slots.
    bool NarrowIfCrowded(uint64_t ts, uint64_t traffic);

    /// No narrower slots can part the events.
    bool IsFinest() const
    {
        return m_widthBits == 0;
    }

    /// Call before First and Pop. Returns false if the wheel is empty.
    bool FindFirst()
    {
        size_t word = m_firstWord;
        if (!FAST_CALENDAR_LIKELY(m_occupied[word] != 0))
        {
            while (m_occupied[++word] == 0)
            {
            }
            if (word > m_mask / WORD)
            {
                return false;
            }
            m_firstWord = word;
            ++m_skips;
        }
        return true;
    }

    const Entry& First() const
    {
        return At(At(m_lasts[FirstSlot()]).next).entry;
    }

    /// The result is valid until the next insert.
    const Entry& Pop()
    {
        uint64_t& word = m_occupied[m_firstWord];
        Link& last = m_lasts[FirstSlot()];
        const size_t previous = last;
        const bool emptied = At(previous).next == previous;
        word &= word - uint64_t{emptied};
        last = static_cast<Link>(Select(emptied, NONE, previous));
        return Unlink(previous);
    }

    void ForEach(const Visitor& visit) const;
    size_t Bytes() const;
    void CheckInvariants() const;

  private:
    /// A node's offset in m_nodes, in units that an address can be scaled by at no cost.
    using Link = uint16_t;
    static constexpr size_t LINK_UNIT = 8;

    struct Node
    {
        Entry entry;
        Link next;
    };

    /// This node holds the earliest key there is, so an empty slot needs no test of its own.
    static constexpr size_t NONE = 0;
    static constexpr size_t WORD = 64;

    Node& At(size_t link) const
    {
        void* const nodes = const_cast<Node*>(m_nodes.data());
        return *static_cast<Node*>(
            static_cast<void*>(static_cast<char*>(nodes) + link * LINK_UNIT));
    }

    /// An event from before the window counts as being at its start.
    size_t SlotOf(uint64_t ts) const
    {
        return ts < m_start ? 0 : (ts >> m_widthBits) & m_mask;
    }

    size_t FirstSlot() const
    {
        return m_firstWord * WORD + LowestBit(m_occupied[m_firstWord]);
    }

    size_t TakeNode(const Entry& entry)
    {
        const size_t link = m_free;
        Store(At(link).entry, entry);
        m_free = At(link).next;
        return link;
    }

    bool TryAppend(size_t slot, const Entry& entry)
    {
        const size_t last = m_lasts[slot];
        if (!FAST_CALENDAR_LIKELY(!Before(entry, At(last).entry)))
        {
            return false;
        }
        const size_t link = TakeNode(entry);
        At(link).next = static_cast<Link>(Select(last != NONE, At(last).next, link));
        At(last).next = m_lasts[slot] = static_cast<Link>(link);
        m_occupied[slot / WORD] |= uint64_t{1} << slot % WORD;
        return true;
    }

    /// For an event before the last of its slot. It cannot fail.
    bool InsertBySearch(size_t slot, const Entry& entry)
    {
        size_t previous = m_lasts[slot];
        for (++m_steps; !Before(entry, At(At(previous).next).entry); ++m_steps)
        {
            previous = At(previous).next;
        }
        const size_t link = TakeNode(entry);
        At(link).next = At(previous).next;
        At(previous).next = static_cast<Link>(link);
        return true;
    }

    /// Frees the node after `previous`.
    const Entry& Unlink(size_t previous)
    {
        const size_t link = At(previous).next;
        Node& node = At(link);
        At(previous).next = node.next;
        node.next = static_cast<Link>(m_free);
        m_free = link;
        return node.entry;
    }

    bool Grow();

    std::vector<Node> m_nodes;
    std::vector<Link>
        m_lasts; ///< Each slot's last node. Lists are circular: its next is the first.
    std::vector<uint64_t> m_occupied; ///< Ends with an extra word that is not zero, to stop a scan.
    size_t m_mask = 0;
    unsigned m_widthBits = 0;
    uint64_t m_start = 0;
    size_t m_firstWord = 0; ///< No slot is in use before this word of the bitmap.
    size_t m_free = NONE;   ///< The list of free nodes.
    uint64_t m_steps = 0;
    uint64_t m_stepLimit = 0;
    uint64_t m_skips = 0;

    unsigned m_wantedWidthBits = 63;
    uint64_t m_patience = 0; ///< Grows when a widening has to be undone.
    bool m_widenedLast = false;
    uint64_t m_trafficAtReview = 0;
    uint64_t m_stepsAtReview = 0;
};

} // namespace fastcalendar
} // namespace ns3

#endif
