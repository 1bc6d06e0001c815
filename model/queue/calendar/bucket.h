// SPDX-License-Identifier: GPL-2.0-only

#ifndef FAST_CALENDAR_BUCKET_H
#define FAST_CALENDAR_BUCKET_H

#include "../storage/chunk-list.h"
#include "context.h"

#include <functional>
#include <memory>

namespace ns3
{
namespace fastcalendar
{

class Ring;

using ListVisitor = std::function<void(const ChunkList&)>;

/// The earliest events of a bucket, unsorted. Those that stay behind are all later than `top`.
struct Batch
{
    ChunkList list;
    Key top;
};

/**
 * The events of a stretch of time: an unsorted list, which is split into a finer ring of buckets
 * when it gets crowded. Each split fixes more bits of the 96-bit key, so that no load can make the
 * nesting deep. That bounds the cost of every operation, whatever the calendar's width.
 */
class Bucket
{
  public:
    Bucket() = default;
    explicit Bucket(Ring&& ring);

    bool Empty() const
    {
        return m_list.Empty() && !m_finer;
    }

    /// Empty if the bucket is split.
    const ChunkList& List() const
    {
        return m_list;
    }

    /// Fails unless this is a list with room in its last chunk.
    bool TryInsert(const Entry& entry)
    {
        return m_list.TryAppend(entry);
    }

    void Insert(const Entry& entry, Workshop& shop);
    bool Remove(const Key& key, Workshop& shop);

    /**
     * Takes the earliest list out of a bucket that is not empty and ends at `top`.
     * A list of more than `longest` events is split first, unless it ends before `wholeBefore`.
     */
    Batch TakeFirst(Key top, size_t longest, uint64_t wholeBefore, Workshop& shop);

    /// Splits the list that holds `key`.
    void SplitAround(const Key& key, Workshop& shop);

    size_t Bytes() const;
    void ForEachList(const ListVisitor& visit) const;
    void CheckInvariants() const;

    template <typename Visitor>
    void ForEach(Visitor visit) const
    {
        ForEachList([&visit](const ChunkList& list) { list.ForEach(visit); });
    }

  private:
    struct RingDeleter
    {
        void operator()(Ring* ring) const;
    };

    void Split(size_t eventsPerBucket, Workshop& shop);
    void WidenFor(const Entry& entry, Workshop& shop);
    void Vacate(size_t index);

    ChunkList m_list;
    std::unique_ptr<Ring, RingDeleter> m_finer;
};

} // namespace fastcalendar
} // namespace ns3

#endif
