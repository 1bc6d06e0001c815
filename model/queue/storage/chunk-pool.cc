// SPDX-License-Identifier: GPL-2.0-only

#include "chunk-pool.h"

#include <array>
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

/// The first two slabs fit a small empty queue. Pages that are never touched cost nothing, and
/// malloc keeps one large freed block for the next, where it would return many small ones to the
/// system. After these, a pool takes huge pages: sooner wastes memory, and small pages fault
/// slowly.
constexpr std::array<size_t, 4> SLAB_BYTES{{4 << 10, 4 << 10, 32 << 10, 512 << 10}};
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
        m_slabs.size() < SLAB_BYTES.size() ? SLAB_BYTES[m_slabs.size()] : HUGE_SLAB_BYTES;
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
