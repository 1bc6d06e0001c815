// SPDX-License-Identifier: GPL-2.0-only

#ifndef FAST_CALENDAR_CHUNK_POOL_H
#define FAST_CALENDAR_CHUNK_POOL_H

#include "entry.h"

#include <cstddef>
#include <memory>
#include <vector>

namespace ns3
{
namespace fastcalendar
{

/// Long enough to hide a miss to memory on the next chunk, short enough for a bucket with one
/// event.
constexpr size_t CHUNK_BYTES = 1024;
constexpr size_t CHUNK_ENTRIES = CHUNK_BYTES / sizeof(Entry);
constexpr size_t CACHE_LINE_BYTES = 64;

/// Aligned to its size, so that a pointer to an entry also tells which chunk it is in.
struct alignas(CHUNK_BYTES) Chunk
{
    Chunk* next;
    alignas(CHUNK_BYTES % sizeof(Entry)) Entry entries[CHUNK_ENTRIES];

    void Prefetch() const
    {
        for (size_t offset = 0; offset < CHUNK_BYTES; offset += CACHE_LINE_BYTES)
        {
            __builtin_prefetch(reinterpret_cast<const char*>(this) + offset);
        }
    }
};

static_assert(offsetof(Chunk, entries) + sizeof(Chunk::entries) == CHUNK_BYTES,
              "a full chunk is recognised by its last entry ending on a chunk boundary");

/// Owns all chunks. They are reused while the pool lives, and go back to the system with it.
class ChunkPool
{
  public:
    Chunk* Take()
    {
        if (m_free != nullptr)
        {
            Chunk* chunk = m_free;
            m_free = chunk->next;
            return chunk;
        }
        if (m_fresh == m_freshEnd)
        {
            AddSlab();
        }
        return m_fresh++;
    }

    void Give(Chunk* chunk)
    {
        chunk->next = m_free;
        m_free = chunk;
    }

    size_t Bytes() const
    {
        return m_bytes;
    }

    /// With fewer events than this, most of the pool is idle and a new one should replace it.
    size_t WastefulBelow() const
    {
        return m_wastefulBelow;
    }

  private:
    struct SlabDeleter
    {
        size_t bytes;
        void operator()(void* slab) const;
    };

    void AddSlab();

    Chunk* m_free = nullptr;
    Chunk* m_fresh = nullptr;
    Chunk* m_freshEnd = nullptr;
    size_t m_bytes = 0;
    size_t m_wastefulBelow = 0;
    std::vector<std::unique_ptr<void, SlabDeleter>> m_slabs;
};

} // namespace fastcalendar
} // namespace ns3

#endif
