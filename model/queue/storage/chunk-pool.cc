// SPDX-License-Identifier: GPL-2.0-only

#include "chunk-pool.h"

#include <algorithm>
#include <new>

#ifdef __linux__
#include <sys/mman.h>
#endif

namespace ns3
{
namespace fastcalendar
{
namespace
{

/// Slabs double from here. Less means more allocations; more would not fit a small empty queue.
constexpr size_t FIRST_SLAB_BYTES = 4 * CHUNK_BYTES;
/// A pool that outgrows this takes huge pages. Sooner wastes memory; later, small pages fault
/// slowly.
constexpr size_t LARGE_POOL_BYTES = size_t{512} << 10;
/// The size of a huge page.
constexpr size_t HUGE_SLAB_BYTES = size_t{2} << 20;

/// A slab has room to spare, for its chunks to start at this alignment.
size_t
AlignmentOf(size_t bytes)
{
    return bytes == HUGE_SLAB_BYTES ? HUGE_SLAB_BYTES : CHUNK_BYTES;
}

void*
Allocate(size_t bytes)
{
#ifdef __linux__
    // malloc may keep freed memory for itself. The spare half is never touched, so it is free.
    if (bytes == HUGE_SLAB_BYTES)
    {
        void* slab =
            mmap(nullptr, 2 * bytes, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
        if (slab == MAP_FAILED)
        {
            throw std::bad_alloc();
        }
        madvise(slab, 2 * bytes, MADV_HUGEPAGE);
        return slab;
    }
#endif
    return ::operator new(bytes + AlignmentOf(bytes));
}

} // namespace

void
ChunkPool::SlabDeleter::operator()(void* slab) const
{
    ASAN_UNPOISON_MEMORY_REGION(slab, bytes + AlignmentOf(bytes));
#ifdef __linux__
    if (bytes == HUGE_SLAB_BYTES)
    {
        munmap(slab, 2 * bytes);
        return;
    }
#endif
    ::operator delete(slab);
}

void
ChunkPool::AddSlab()
{
    const size_t bytes =
        m_bytes < LARGE_POOL_BYTES ? std::max(m_bytes, FIRST_SLAB_BYTES) : HUGE_SLAB_BYTES;
    m_slabs.emplace_back(nullptr, SlabDeleter{bytes});
    m_slabs.back().reset(Allocate(bytes));

    void* start = m_slabs.back().get();
    size_t room = bytes + AlignmentOf(bytes);
    m_fresh = static_cast<Chunk*>(std::align(AlignmentOf(bytes), bytes, start, room));
    m_freshEnd = m_fresh + bytes / CHUNK_BYTES;
    m_bytes += bytes;
}

} // namespace fastcalendar
} // namespace ns3
