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
struct Slice
{
    ChunkList list;
    Key top;
};

/**
 * The events of a stretch of time: an unsorted list, which is split into a finer ring of buckets
 * when it gets crowded. Each split fixes more bits of the key, so that no load can make the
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

    /// Fails unless this is a list with room in its last chunk.
    bool TryInsert(const Entry& entry)
    {
        return m_list.TryAppend(entry);
    }

    /// The same, through any finer rings.
    bool TryInsertDeep(const Entry& entry);
    void Insert(const Entry& entry, QueueContext& context);

    // These first split a list of more than `longest` events.

    bool Remove(const Key& key, size_t longest, QueueContext& context);
    /// The list that holds the earliest event.
    const ChunkList& FirstList(size_t longest, QueueContext& context);
    /// Takes the earliest list out of a bucket that is not empty and ends at `top`. Events after
    /// `wantedUpTo` will only come back, so a list with any of those is split until it is short.
    Slice TakeFirst(Key top, size_t longest, uint64_t wantedUpTo, QueueContext& context);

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

    void SplitIfLonger(size_t longest, QueueContext& context);
    void Split(size_t eventsPerBucket, QueueContext& context);
    template <typename Field, Field Entry::*POSITION>
    void Distribute(QueueContext& context);
    void WidenFor(const Entry& entry, QueueContext& context);
    void Vacate(size_t index);

    ChunkList m_list;
    std::unique_ptr<Ring, RingDeleter> m_finer;
};

} // namespace fastcalendar
} // namespace ns3

#endif
