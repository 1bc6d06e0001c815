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
        return m_size == 0;
    }

    size_t Size() const
    {
        return m_size;
    }

    const Entry& First() const
    {
        return *m_head;
    }

    const Entry& Last() const
    {
        return m_tail[-1];
    }

    /// Appends if that needs no new chunk. An empty list has none, so one test covers both cases.
    bool TryAppend(const Entry& entry)
    {
        if (OffsetOf(m_tail) == 0)
        {
            return false;
        }
        Store(*m_tail++, entry);
        // The list's next cache line then arrives before the list is appended to again.
        __builtin_prefetch(reinterpret_cast<const char*>(m_tail) + 2 * sizeof(Entry), 1);
        ++m_size;
        return true;
    }

    void Append(const Entry& entry, ChunkPool& pool)
    {
        if (TryAppend(entry))
        {
            return;
        }
        Chunk* chunk = pool.Take();
        chunk->next = nullptr;
        if (Empty())
        {
            m_head = chunk->entries;
        }
        else
        {
            ChunkOf(m_tail - 1)->next = chunk;
        }
        Store(chunk->entries[0], entry);
        m_tail = chunk->entries + 1;
        ++m_size;
    }

    void DropFirst(ChunkPool& pool)
    {
        Chunk* chunk = ChunkOf(m_head);
        if (--m_size == 0)
        {
            *this = ChunkList();
            pool.Give(chunk);
        }
        else if (OffsetOf(++m_head) == 0)
        {
            m_head = chunk->next->entries;
            PrefetchAfter(chunk->next);
            pool.Give(chunk);
        }
    }

    /// Removes the entry with this key, by moving the first entry to its place.
    bool Remove(const Key& key, ChunkPool& pool)
    {
        for (Entry* begin = m_head; begin != nullptr; begin = NextSpan(begin))
        {
            for (Entry *entry = begin, *end = SpanEnd(begin); entry != end; ++entry)
            {
                if (SameKey(*entry, key))
                {
                    *entry = *m_head;
                    DropFirst(pool);
                    return true;
                }
            }
        }
        return false;
    }

    /// Visits the first chunk's entries, and the last entry.
    template <typename Visitor>
    void ForSample(Visitor visit) const
    {
        std::for_each(m_head, SpanEnd(m_head), visit);
        visit(Last());
    }

    template <typename Visitor>
    void ForEach(Visitor visit) const
    {
        for (Entry* begin = m_head; begin != nullptr; begin = NextSpan(begin))
        {
            PrefetchAfter(ChunkOf(begin));
            for (const Entry *entry = begin, *end = SpanEnd(begin); entry != end; ++entry)
            {
                visit(*entry);
            }
        }
    }

    /// Empties the list through `visit(begin, end)`, which may append to it again. Each chunk is
    /// freed at once, so moving a list takes no more memory than keeping it.
    template <typename Visitor>
    void DrainSpans(ChunkPool& pool, Visitor visit)
    {
        const ChunkList taken = Take();
        for (Entry* begin = taken.m_head; begin != nullptr;)
        {
            Chunk* chunk = ChunkOf(begin);
            PrefetchAfter(chunk);
            visit(begin, taken.SpanEnd(begin));
            begin = NextSpan(begin);
            pool.Give(chunk);
        }
    }

    template <typename Visitor>
    void Drain(ChunkPool& pool, Visitor visit)
    {
        DrainSpans(pool, [&visit](const Entry* begin, const Entry* end) {
            for (; begin != end; ++begin)
            {
                visit(*begin);
            }
        });
    }

    ChunkList Take()
    {
        const ChunkList taken = *this;
        *this = ChunkList();
        return taken;
    }

  private:
    static size_t OffsetOf(const Entry* entry)
    {
        return reinterpret_cast<uintptr_t>(entry) % CHUNK_BYTES;
    }

    static Chunk* ChunkOf(Entry* entry)
    {
        return static_cast<Chunk*>(
            static_cast<void*>(reinterpret_cast<char*>(entry) - OffsetOf(entry)));
    }

    static Entry* NextSpan(Entry* begin)
    {
        Chunk* next = ChunkOf(begin)->next;
        return next != nullptr ? next->entries : nullptr;
    }

    static void PrefetchAfter(const Chunk* chunk)
    {
        if (chunk->next != nullptr)
        {
            chunk->next->Prefetch();
        }
    }

    Entry* SpanEnd(Entry* begin) const
    {
        Chunk* chunk = ChunkOf(begin);
        return chunk->next != nullptr ? chunk->entries + CHUNK_ENTRIES : m_tail;
    }

    Entry* m_tail = nullptr;
    size_t m_size = 0;
    Entry* m_head = nullptr;
};

} // namespace fastcalendar
} // namespace ns3

#endif
