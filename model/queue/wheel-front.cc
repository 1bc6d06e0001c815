// SPDX-License-Identifier: GPL-2.0-only

#include "wheel-front.h"

#include <algorithm>

namespace ns3
{
namespace fastcalendar
{
namespace
{

/// Nodes double from here. More would not fit a small empty queue.
constexpr size_t FEWEST_NODES = 32;
/// A longer list outgrows the cache, and takes long to spill.
constexpr size_t MOST_NODES = 16384;

} // namespace

void
WheelFront::Start(Geometry geometry, uint64_t ts)
{
    if (m_head == nullptr)
    {
        Grow();
        m_end = m_free;
        m_head = m_end->next;
        m_free = m_head->next;
        m_head->next = m_end;
        m_end->entry = {nullptr, LAST_TICK, LAST_UID, 0};
    }
    if (geometry.bucketBits != m_geometry.bucketBits)
    {
        m_mask = LowMask(geometry.bucketBits);
        m_lasts.reset(new Node*[m_mask + 1]);
    }
    m_geometry = geometry;
    m_openBefore = 0;
    m_allowance = 0;
    m_halfTop = ts | LowMask(geometry.YearBits() - 1);
    m_head->entry = {nullptr, ts, 0, 0};
    m_used.assign((m_mask + 1) / WORD + 1, 0);
    MakeLast(m_head, SlotOf(ts));
}

bool
WheelFront::Turn()
{
    if (Now() <= m_halfTop)
    {
        return false;
    }
    std::fill_n(&m_used[SlotOf(m_halfTop) / WORD], m_used.size() / 2, 0);
    m_halfTop = Top();
    ++m_context->work.turns;
    return true;
}

bool
WheelFront::Grow()
{
    if (m_capacity >= MOST_NODES)
    {
        return false;
    }
    const size_t count = std::max(m_capacity, FEWEST_NODES);
    m_nodes.push_back(std::unique_ptr<Node[]>(new Node[count]));
    m_capacity += count;
    for (size_t index = count; index-- > 0;)
    {
        Free(&m_nodes.back()[index]);
    }
    return true;
}

/// The last node of the nearest slot in use, back from `slot`. The head's slot is always in use.
inline WheelFront::Node*
WheelFront::LastFrom(size_t slot) const
{
    uint64_t used = UsedNear(slot);
    if (!FAST_CALENDAR_LIKELY(used != 0))
    {
        uint64_t skipped = 0;
        for (slot -= slot % WORD; used == 0; ++skipped)
        {
            slot = slot + 2 * WORD > m_mask ? 0 : slot + 2 * WORD;
            used = m_used[slot / WORD] | uint64_t{m_used[slot / WORD + 1]} << WORD;
        }
        m_context->work.skipped += skipped;
    }
    return m_lasts[slot + LowestBit(used)];
}

/// The node before the first event of `slot`.
inline WheelFront::Node*
WheelFront::NodeBefore(size_t slot) const
{
    return slot == SlotOf(Now()) ? m_head : LastFrom((slot + 1) & m_mask);
}

/// The last node from `node` on that `key` may follow.
inline WheelFront::Node*
WheelFront::Search(Node* node, const Key& key)
{
    uint64_t steps = 0;
    for (; Before(node->next->entry, key); ++steps)
    {
        node = node->next;
    }
    m_context->work.stepped += steps;
    m_allowance -= static_cast<int64_t>(steps);
    if (IsCrowded())
    {
        m_openBefore = 0;
    }
    return node;
}

void
WheelFront::LinkFar(Node* node, size_t slot)
{
    ++m_context->work.skips;
    Link(LastFrom(slot), node);
    MakeLast(node, slot);
}

/// For an event before the last node of its slot.
void
WheelFront::LinkBySearch(Node* node, size_t slot)
{
    ++m_context->work.surprises;
    Link(Search(NodeBefore(slot), KeyOf(node->entry)), node);
    // An event may tie with the head, and have a lower uid.
    if (m_lasts[slot] == m_head)
    {
        m_lasts[slot] = node;
    }
}

bool
WheelFront::Insert(const Entry& entry)
{
    if (entry.ts < Now() || !(HasRoom() || Grow()))
    {
        return false;
    }
    InsertQuickly(entry);
    return true;
}

bool
WheelFront::Remove(Key key)
{
    if (key.ts < Now())
    {
        return false;
    }
    const size_t slot = SlotOf(key.ts);
    Node* const before = NodeBefore(slot);
    Node* const previous = Search(before, key);
    Node* const node = previous->next;
    if (node == m_end || !SameKey(node->entry, key))
    {
        return false;
    }
    if (m_lasts[slot] == node)
    {
        m_lasts[slot] = previous;
        const bool emptied = previous == before && slot != SlotOf(Now());
        m_used[slot / WORD] ^= uint32_t{emptied} << slot % WORD;
    }
    previous->next = node->next;
    Free(node);
    return true;
}

void
WheelFront::ForEach(const Visitor& visit) const
{
    for (const Node* node = m_head; node != nullptr && node->next != m_end; node = node->next)
    {
        visit(node->next->entry);
    }
}

size_t
WheelFront::Bytes() const
{
    return m_capacity * sizeof(Node) + m_mask * sizeof(void*) + m_used.size() * sizeof(uint32_t);
}

void
WheelFront::CheckInvariants(const Key& limit) const
{
    if (m_head == nullptr)
    {
        return;
    }
    Require(Now() <= m_halfTop, "the wheel's head is in its first half");
    Require(limit.ts <= Top(), "the wheel reaches the limit");
    Require(m_openBefore == 0 || !Before(limit, LastKeyAt(m_openBefore - 1)),
            "the wheel is not open beyond the limit");
    // The slot that a search from the top starts in, even where the top is cut short.
    const size_t topSlot = SlotOf(m_halfTop) ^ (m_mask + 1) / 2;
    for (const Node* node = m_head; node != m_end; node = node->next)
    {
        const size_t slot = SlotOf(node->entry.ts);
        const size_t nextSlot = SlotOf(node->next->entry.ts);
        if (node->next == m_end || nextSlot != slot)
        {
            Require(LastFrom(slot) == node, "a slot points to its last event");
            Require((node->next == m_end ? LastFrom(topSlot) : NodeBefore(nextSlot)) == node,
                    "the bitmap marks only the slots in use");
        }
    }
}

} // namespace fastcalendar
} // namespace ns3
