// SPDX-License-Identifier: GPL-2.0-only

#include "in-order-list.h"

namespace ns3
{
namespace fastcalendar
{

char InOrderList::g_removed;

InOrderList::InOrderList(ChunkPool& pool)
    : m_chunks{pool.Take()}
{
    EndAt(m_head = &At(0), Entry{});
}

size_t
InOrderList::Length() const
{
    const auto inLastChunk = static_cast<size_t>(m_tail - m_chunks.back()->entries);
    return (m_chunks.size() - 1 - m_firstChunk) * CHUNK_ENTRIES + inLastChunk - HeadIndex();
}

void
InOrderList::Append(const Entry& entry, ChunkPool& pool)
{
    if (!TryAppend(entry))
    {
        Store(*m_tail, entry);
        m_chunks.push_back(pool.Take());
        EndAt(m_chunks.back()->entries, entry);
    }
}

void
InOrderList::DropFirst(ChunkPool& pool)
{
    do
    {
        if (!IsChunkEnd(++m_head))
        {
            continue;
        }
        pool.Give(m_chunks[m_firstChunk++]);
        if (2 * m_firstChunk >= m_chunks.size())
        {
            m_chunks.erase(m_chunks.begin(),
                           m_chunks.begin() + static_cast<ptrdiff_t>(m_firstChunk));
            m_firstChunk = 0;
        }
        m_head = &At(0);
        if (m_firstChunk + 1 < m_chunks.size())
        {
            m_chunks[m_firstChunk + 1]->Prefetch();
        }
    } while (IsRemoved(*m_head));
}

bool
InOrderList::Remove(const Key& key, ChunkPool& pool)
{
    if (Before(key, First()) || Before(m_last, key))
    {
        return false;
    }
    size_t index = HeadIndex();
    for (size_t end = index + Length(); index < end;)
    {
        const size_t middle = index + (end - index) / 2;
        if (Before(At(middle), key))
        {
            index = middle + 1;
        }
        else
        {
            end = middle;
        }
    }
    for (; &At(index) != m_tail && SameKey(At(index), key); ++index)
    {
        if (!IsRemoved(At(index)))
        {
            At(index).payload = Removed();
            if (IsRemoved(First()))
            {
                DropFirst(pool);
            }
            return true;
        }
    }
    return false;
}

void
InOrderList::Discard(ChunkPool& pool)
{
    pool.Give(m_chunks.back());
}

void
InOrderList::ForEach(const Visitor& visit) const
{
    for (size_t index = HeadIndex(), end = index + Length(); index < end; ++index)
    {
        if (!IsRemoved(At(index)))
        {
            visit(At(index));
        }
    }
}

} // namespace fastcalendar
} // namespace ns3
