// SPDX-License-Identifier: GPL-2.0-only

#ifndef FAST_CALENDAR_WHEEL_FRONT_H
#define FAST_CALENDAR_WHEEL_FRONT_H

#include "calendar/ring.h"

#include <memory>
#include <vector>

namespace ns3
{
namespace fastcalendar
{

/**
 * The earliest events in one sorted, linked list. A pop follows one link. An insert finds its place
 * with a timing wheel: equal slots of time, each of which points to its last event.
 *
 *     list    head -> a -> b -> c -> d -> end       The head is the event that was popped last.
 *              ^           ^         ^
 *     slots  |   |   |   |   |   |   |   |          A new event goes after the last event of the
 *     bitmap   1   0   0   1   0   1   0            nearest slot in use, back from its own.
 *
 * Slots are so narrow that most hold one timestamp or none, and ties arrive in order of uid, so an
 * insert seldom has to search. Pops leave the slots alone. When the head has left the first half of
 * the wheel, the wheel turns: that half is cleared, and stands for the time after the other.
 */
class WheelFront
{
  public:
    explicit WheelFront(QueueContext* context)
        : m_context(context)
    {
    }

    /// Gives an empty wheel a geometry, and puts its head at `ts`. It is then closed.
    void Start(Geometry geometry, uint64_t ts);

    Geometry GetGeometry() const
    {
        return m_geometry;
    }

    /// The wheel holds events from Now to Top.
    uint64_t Now() const
    {
        return m_head->entry.ts;
    }

    uint64_t Top() const
    {
        return SaturatingAdd(m_halfTop, LowMask(m_geometry.YearBits() - 1) + 1);
    }

    bool Empty() const
    {
        return m_head == nullptr || m_head->next == m_end;
    }

    const Entry& First() const
    {
        return m_head->next->entry;
    }

    /// There is a first event, and popping it will not need a turn.
    bool CanPopQuickly() const
    {
        return First().ts < m_halfTop;
    }

    /// The result is valid until the next pop.
    const Entry& Pop()
    {
        Node* const old = m_head;
        m_head = old->next;
        Free(old);
        return m_head->entry;
    }

    /// Call after a pop that was not quick. Returns true if the top has risen.
    bool Turn();

    /// Lets quick calls in for events up to `limit`. The wheel closes again if it gets crowded.
    void Open(const Key& limit)
    {
        m_openBefore = SaturatingAdd(limit.ts, limit.uid == LAST_UID ? 1 : 0);
        m_allowance = ALLOWANCE;
    }

    /// Searches have taken many steps since it was opened.
    bool IsCrowded() const
    {
        return m_allowance < 0;
    }

    bool IsOpenAt(uint64_t ts) const
    {
        return ts < m_openBefore && ts >= Now();
    }

    bool HasRoom() const
    {
        return m_free != nullptr;
    }

    /// Fails if the event is before Now, or if the wheel is as large as it may get.
    bool Insert(const Entry& entry);

    /// The wheel must have room, and the event must not be before Now.
    void InsertQuickly(const Entry& entry)
    {
        Node* const node = m_free;
        m_free = node->next;
        Store(node->entry, entry);
        const size_t slot = SlotOf(entry.ts);
        const uint64_t used = UsedNear(slot);
        if (!FAST_CALENDAR_LIKELY(used != 0))
        {
            return LinkFar(node, slot);
        }
        Node* const previous = m_lasts[slot + LowestBit(used)];
        if (!FAST_CALENDAR_LIKELY(!Before(entry, previous->entry)))
        {
            return LinkBySearch(node, slot);
        }
        Link(previous, node);
        MakeLast(node, slot);
    }

    /// Returns false if no event has this key.
    bool Remove(Key key);

    /// The most events that it has held, roughly.
    size_t Capacity() const
    {
        return m_capacity;
    }

    void ForEach(const Visitor& visit) const;
    size_t Bytes() const;
    void CheckInvariants(const Key& limit) const;

  private:
    struct Node
    {
        Entry entry;
        Node* next;
    };

    static constexpr size_t WORD = 32;
    /// Steps of searching between two slow calls. Fewer slow the searches; more delay a spill.
    static constexpr int64_t ALLOWANCE = 1024;

    /// Slots are numbered backwards, since processors find a word's lowest bit faster than its
    /// highest. So earlier events are in higher slots.
    size_t SlotOf(uint64_t ts) const
    {
        return ~(ts >> m_geometry.widthBits) & m_mask;
    }

    /// The bits of `slot` and of at least a word of earlier slots. Volatile keeps the two loads
    /// apart, for the reason given at Store.
    uint64_t UsedNear(size_t slot) const
    {
        const volatile uint32_t* const words = &m_used[slot / WORD];
        return (words[0] | uint64_t{words[1]} << WORD) >> slot % WORD;
    }

    void MakeLast(Node* node, size_t slot)
    {
        m_lasts[slot] = node;
        m_used[slot / WORD] |= uint32_t{1} << slot % WORD;
    }

    static void Link(Node* previous, Node* node)
    {
        node->next = previous->next;
        previous->next = node;
    }

    void Free(Node* node)
    {
        node->next = m_free;
        m_free = node;
    }

    Node* LastFrom(size_t slot) const;
    Node* NodeBefore(size_t slot) const;
    Node* Search(Node* node, const Key& key);
    void LinkFar(Node* node, size_t slot);
    void LinkBySearch(Node* node, size_t slot);
    bool Grow();

    Node* m_head = nullptr; ///< Null until the first start.
    Node* m_free = nullptr;
    uint64_t m_openBefore = 0;
    uint64_t m_halfTop = 0; ///< The last tick of the first half.
    Geometry m_geometry{0, 0};
    size_t m_mask = 0;
    std::unique_ptr<Node*[]> m_lasts; ///< Valid only for slots in use, from the head's on.
    std::vector<uint32_t> m_used;     ///< Ends with an extra word of zeros.
    int64_t m_allowance = 0;
    QueueContext* m_context;
    Node* m_end = nullptr; ///< It has the last key there is, which stops every search.
    size_t m_capacity = 0;
    std::vector<std::unique_ptr<Node[]>> m_nodes;
};

} // namespace fastcalendar
} // namespace ns3

#endif
