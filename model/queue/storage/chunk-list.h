// SPDX-License-Identifier: GPL-2.0-only

#ifndef FAST_CALENDAR_CHUNK_LIST_H
#define FAST_CALENDAR_CHUNK_LIST_H

#include "chunk-pool.h"

#include <algorithm>

namespace ns3
{
namespace fastcalendar
{

/// Entries in order of arrival, in linked chunks. A handle only: the pool owns the chunks.
class ChunkList
{
  public:
    bool Empty() const
    {
        return m_tail == nullptr;
    }

    size_t Size() const
    {
        return Empty() ? 0
                       : m_fullChunks * CHUNK_ENTRIES +
                             static_cast<size_t>(m_tail - LastChunk()->entries);
    }

    const Entry& Last() const
    {
        return m_tail[-1];
    }

    /// Appends if that needs no new chunk. An empty list has none, so one test covers both cases.
    bool TryAppend(const Entry& entry)
    {
        Entry* const tail = m_tail;
        if (IsChunkEnd(tail))
        {
            return false;
        }
        m_tail = tail + 1;
        Store(*tail, entry);
        // The list's next cache line then arrives before the list is appended to again.
        __builtin_prefetch(reinterpret_cast<const char*>(tail) + 3 * sizeof(Entry), 1);
        return true;
    }

    void Append(const Entry& entry, ChunkPool& pool)
    {
        if (TryAppend(entry))
        {
            return;
        }
        Chunk* const chunk = pool.Take();
        chunk->next = nullptr;
        chunk->previous = Empty() ? nullptr : LastChunk();
        (Empty() ? m_first : LastChunk()->next) = chunk;
        m_fullChunks += Empty() ? 0 : 1;
        m_tail = chunk->entries;
        TryAppend(entry);
    }

    void DropLast(ChunkPool& pool)
    {
        Chunk* const chunk = LastChunk();
        if (--m_tail != chunk->entries)
        {
            return;
        }
        if (chunk->previous == nullptr)
        {
            *this = ChunkList();
        }
        else
        {
            chunk->previous->next = nullptr;
            m_tail = chunk->previous->entries + CHUNK_ENTRIES;
            --m_fullChunks;
        }
        pool.Give(chunk);
    }

    /// Removes the entry with this key, by moving the last entry to its place.
    bool Remove(const Key& key, ChunkPool& pool)
    {
        for (Chunk* chunk = m_first; chunk != nullptr; chunk = chunk->next)
        {
            PrefetchAfter(chunk);
            Entry* const end = EndOf(chunk);
            Entry* const found = std::find_if(
                chunk->entries, end, [&key](const Entry& entry) { return SameKey(entry, key); });
            if (found != end)
            {
                *found = Last();
                DropLast(pool);
                return true;
            }
        }
        return false;
    }

    template <typename Visitor>
    void ForFirstChunk(Visitor visit) const
    {
        std::for_each(m_first->entries, EndOf(m_first), visit);
    }

    template <typename Visitor>
    void ForEach(Visitor visit) const
    {
        for (Chunk* chunk = m_first; chunk != nullptr; chunk = chunk->next)
        {
            PrefetchAfter(chunk);
            std::for_each(chunk->entries, EndOf(chunk), visit);
        }
    }

    /// Empties the list through `visit(begin, end)`, which may append to it again. Each chunk is
    /// freed at once, so moving a list takes no more memory than keeping it.
    template <typename Visitor>
    void DrainSpans(ChunkPool& pool, Visitor visit)
    {
        const ChunkList taken = Take();
        for (Chunk* chunk = taken.m_first; chunk != nullptr;)
        {
            PrefetchAfter(chunk);
            visit(chunk->entries, taken.EndOf(chunk));
            Chunk* const next = chunk->next;
            pool.Give(chunk);
            chunk = next;
        }
    }

    template <typename Visitor>
    void Drain(ChunkPool& pool, Visitor visit)
    {
        DrainSpans(pool, [&visit](const Entry* begin, const Entry* end) {
            std::for_each(begin, end, visit);
        });
    }

    ChunkList Take()
    {
        const ChunkList taken = *this;
        *this = ChunkList();
        return taken;
    }

  private:
    static void PrefetchAfter(const Chunk* chunk)
    {
        if (chunk->next != nullptr)
        {
            chunk->next->Prefetch();
        }
    }

    Chunk* LastChunk() const
    {
        char* const last = reinterpret_cast<char*>(m_tail - 1);
        return static_cast<Chunk*>(
            static_cast<void*>(last - reinterpret_cast<uintptr_t>(last) % CHUNK_BYTES));
    }

    Entry* EndOf(Chunk* chunk) const
    {
        return chunk->next != nullptr ? chunk->entries + CHUNK_ENTRIES : m_tail;
    }

    Entry* m_tail = nullptr;
    size_t m_fullChunks = 0; ///< All but the last.
    Chunk* m_first = nullptr;
};

} // namespace fastcalendar
} // namespace ns3

#endif
