// SPDX-License-Identifier: GPL-2.0-only

#ifndef FAST_CALENDAR_CHUNK_POOL_H
#define FAST_CALENDAR_CHUNK_POOL_H

#include "entry.h"

#include <cstddef>
#include <memory>
#include <vector>

// AddressSanitizer cannot see inside a slab, so the pool tells it which chunks are free.
#if defined(__has_feature) && !defined(__SANITIZE_ADDRESS__)
#if __has_feature(address_sanitizer)
#define __SANITIZE_ADDRESS__
#endif
#endif
#ifdef __SANITIZE_ADDRESS__
#include <sanitizer/asan_interface.h>
#else
#define ASAN_POISON_MEMORY_REGION(address, bytes)
#define ASAN_UNPOISON_MEMORY_REGION(address, bytes)
#endif

namespace ns3
{
namespace fastcalendar
{

/// A shorter chunk cannot hide the miss to memory on the next. A longer one wastes more in each
/// list.
constexpr size_t CHUNK_BYTES = 1024;
constexpr size_t CHUNK_ENTRIES = (CHUNK_BYTES - 2 * sizeof(void*)) / sizeof(Entry);
constexpr size_t CACHE_LINE_BYTES = 64;

/// Aligned to its size, so that a pointer to an entry also tells which chunk it is in.
struct alignas(CHUNK_BYTES) Chunk
{
    Chunk* next;
    Chunk* previous;
    alignas(CHUNK_BYTES - CHUNK_ENTRIES * sizeof(Entry)) Entry entries[CHUNK_ENTRIES];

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

/// True for a pointer just past a chunk's last entry, and for null.
inline bool
IsChunkEnd(const Entry* entry)
{
    return reinterpret_cast<uintptr_t>(entry) % CHUNK_BYTES == 0;
}

/// Owns all chunks. They are reused while the pool lives, and go back to the system with it.
class ChunkPool
{
  public:
    Chunk* Take()
    {
        if (m_free != nullptr)
        {
            Chunk* chunk = m_free;
            ASAN_UNPOISON_MEMORY_REGION(chunk, CHUNK_BYTES);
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
        ASAN_POISON_MEMORY_REGION(chunk, CHUNK_BYTES);
    }

    size_t Bytes() const
    {
        return m_bytes;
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
    std::vector<std::unique_ptr<void, SlabDeleter>> m_slabs;
};

} // namespace fastcalendar
} // namespace ns3

#endif
