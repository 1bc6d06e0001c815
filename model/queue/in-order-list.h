// SPDX-License-Identifier: GPL-2.0-only

#ifndef FAST_CALENDAR_IN_ORDER_LIST_H
#define FAST_CALENDAR_IN_ORDER_LIST_H

#include "storage/chunk-pool.h"

#include <vector>

namespace ns3
{
namespace fastcalendar
{

/// Events that arrived in order, first in and first out. After the last event stands an entry with
/// the last key there is, so an empty list has a first entry too. Nothing is ever sorted or moved.
class InOrderList
{
  public:
    explicit InOrderList(ChunkPool& pool);

    bool Empty() const
    {
        return m_head == m_tail;
    }

    /// Including those that were removed from the middle.
    size_t Length() const;

    const Entry& First() const
    {
        return *m_head;
    }

    bool Accepts(const Entry& entry) const
    {
        return !Before(entry, m_last) && entry.ts != LAST_TICK;
    }

    /// Fails unless the list accepts the event, and needs no new chunk for it.
    bool TryAppend(const Entry& entry)
    {
        Entry* const tail = m_tail;
        if (!Accepts(entry) || IsChunkEnd(tail + 1))
        {
            return false;
        }
        EndAt(tail + 1, entry);
        Store(*tail, entry);
        return true;
    }

    /// The list must accept the event.
    void Append(const Entry& entry, ChunkPool& pool);

    /// Fails unless the second entry is in the same chunk, and was not removed.
    bool TryDropFirst()
    {
        if (IsChunkEnd(m_head + 1) || IsRemoved(m_head[1]))
        {
            return false;
        }
        ++m_head;
        return true;
    }

    void DropFirst(ChunkPool& pool);
    /// Returns false if no event has this key. The event's place is freed when the list gets there.
    bool Remove(const Key& key, ChunkPool& pool);
    /// Gives back the one chunk of an empty list, which must not be used again.
    void Discard(ChunkPool& pool);

    void ForEach(const Visitor& visit) const;

    size_t Bytes() const
    {
        return m_chunks.capacity() * sizeof(void*);
    }

  private:
    /// Its address is the payload of a removed event.
    static char g_removed;

    static EventImpl* Removed()
    {
        return reinterpret_cast<EventImpl*>(&g_removed);
    }

    static bool IsRemoved(const Entry& entry)
    {
        return entry.payload == Removed();
    }

    void EndAt(Entry* tail, const Entry& last)
    {
        m_last = KeyOf(last);
        m_tail = tail;
        Store(*tail, {nullptr, LAST_TICK, LAST_UID, 0});
    }

    /// Counts from the start of the first chunk in use.
    Entry& At(size_t index) const
    {
        return m_chunks[m_firstChunk + index / CHUNK_ENTRIES]->entries[index % CHUNK_ENTRIES];
    }

    size_t HeadIndex() const
    {
        return static_cast<size_t>(m_head - &At(0));
    }

    Entry* m_head;
    Entry* m_tail;
    Key m_last{0, 0};
    std::vector<Chunk*> m_chunks; ///< An array, so that Remove can search by halving.
    size_t m_firstChunk = 0;      ///< Those before it have been freed.
};

} // namespace fastcalendar
} // namespace ns3

#endif
