// SPDX-License-Identifier: GPL-2.0-only

#include "bucket.h"

#include "ring.h"

namespace ns3
{
namespace fastcalendar
{
namespace
{

/// A wider ring has 16 buckets. With fewer, rings nest deeply; more would stand empty.
constexpr unsigned WIDENING_BUCKET_BITS = 4;
/// A split makes at least 4 buckets, or rings would nest deeply, and at most 1,024, or their last
/// chunks would not fit the cache.
constexpr unsigned FEWEST_BUCKET_BITS = 2;
constexpr unsigned MOST_BUCKET_BITS = 10;
/// A list is split as soon as it passes this length, or this part of a huge queue. Any sooner, and
/// well-sized buckets would be split; any later, and the split would be a long call.
constexpr size_t LONGEST_LIST = 65536;
constexpr size_t LONGEST_LIST_DIVISOR = 32;
/// Shorter parts would waste memory in their last chunks, and longer ones be split again.
constexpr size_t EVENTS_AFTER_LONG_SPLIT = 2048;
/// The most events that a slice may bring in vain. Fewer need more splits; more are moved too
/// often.
constexpr size_t MOST_UNWANTED = 64;

/// The finest ring of 2^bucketBits buckets that holds all keys that differ from `key` only in the
/// given bits, and whose buckets are at least 2^leastWidthBits wide.
Ring
RingAround(const Key& key, const Key& differing, unsigned bucketBits, unsigned leastWidthBits)
{
    const bool tied = differing.ts == 0;
    const unsigned spanBits = BitWidth(tied ? uint64_t{differing.uid} : differing.ts);
    const unsigned widthBits = std::max(SaturatingSubtract(spanBits, bucketBits), leastWidthBits);
    const Geometry geometry{std::min(bucketBits, (tied ? UID_BITS : 64) - widthBits), widthBits};
    return tied ? Ring(geometry, key) : Ring(geometry, key.ts);
}

} // namespace

void
Bucket::RingDeleter::operator()(Ring* ring) const
{
    delete ring;
}

Bucket::Bucket(Ring&& ring)
    : m_finer(new Ring(std::move(ring)))
{
}

void
Bucket::Insert(const Entry& entry, QueueContext& context)
{
    Bucket* bucket = this;
    while (bucket->m_finer)
    {
        if (!bucket->m_finer->Covers(entry))
        {
            bucket->WidenFor(entry, context);
        }
        Ring& ring = *bucket->m_finer;
        const size_t index = ring.IndexOf(entry);
        ++context.work.visited;
        if (ring[index].TryInsert(entry))
        {
            return;
        }
        bucket = &ring.Occupy(index);
    }
    bucket->m_list.Append(entry, context.pool);
    if (bucket->m_list.Size() >
        std::max(LONGEST_LIST, context.pool.Bytes() / sizeof(Entry) / LONGEST_LIST_DIVISOR))
    {
        bucket->Split(EVENTS_AFTER_LONG_SPLIT, context);
    }
}

bool
Bucket::Remove(const Key& key, size_t longest, QueueContext& context)
{
    ++context.work.visited;
    if (m_list.Size() > longest)
    {
        Split(longest / 2, context);
    }
    if (!m_finer)
    {
        context.work.moved += m_list.Size();
        return m_list.Remove(key, context.pool);
    }
    const size_t index = m_finer->IndexOf(key);
    if (!m_finer->Covers(key) || !(*m_finer)[index].Remove(key, longest, context))
    {
        return false;
    }
    Vacate(index);
    return true;
}

const ChunkList&
Bucket::FirstList(size_t longest, QueueContext& context)
{
    SplitIfLonger(longest, context);
    return m_finer ? (*m_finer)[m_finer->FirstOccupied()].FirstList(longest, context) : m_list;
}

Slice
Bucket::TakeFirst(Key top, size_t longest, uint64_t wantedUpTo, QueueContext& context)
{
    ++context.work.visited;
    SplitIfLonger(longest, context);
    if (m_list.Size() > MOST_UNWANTED && top.ts > wantedUpTo)
    {
        size_t unwanted = 0;
        m_list.ForEach([&](const Entry& entry) { unwanted += entry.ts > wantedUpTo ? 1 : 0; });
        if (unwanted > MOST_UNWANTED)
        {
            Split(MOST_UNWANTED / 2, context);
        }
    }
    if (m_finer)
    {
        const size_t index = m_finer->FirstOccupied();
        const Slice slice = (*m_finer)[index].TakeFirst(Earlier(top, m_finer->TopOf(index)),
                                                        longest, wantedUpTo, context);
        Vacate(index);
        return slice;
    }
    if (m_list.Size() <= longest)
    {
        return {m_list.Take(), top};
    }
    // No split can part equal keys, and any of them may go first.
    Slice some{{}, KeyOf(m_list.Last())};
    for (; some.list.Size() < longest; m_list.DropLast(context.pool))
    {
        some.list.Append(m_list.Last(), context.pool);
    }
    return some;
}

/// The parts are a quarter as long, so that few need another split.
void
Bucket::SplitIfLonger(size_t longest, QueueContext& context)
{
    if (m_list.Size() > longest)
    {
        Split(longest / 4, context);
    }
}

/// Does nothing if all keys are equal.
void
Bucket::Split(size_t eventsPerBucket, QueueContext& context)
{
    const Key last = KeyOf(m_list.Last());
    Key differing{0, 0};
    const auto survey = [&](const Entry& entry) {
        differing.ts |= entry.ts ^ last.ts;
        differing.uid = differing.uid | (entry.uid ^ last.uid);
    };
    // A sample saves a pass over the list. The ring widens for any event that it missed.
    m_list.ForFirstChunk(survey);
    if (differing.ts == 0 && differing.uid == 0)
    {
        m_list.ForEach(survey);
    }
    if (differing.ts == 0 && differing.uid == 0)
    {
        return;
    }
    const unsigned wantedBits = BitWidth(m_list.Size() / eventsPerBucket);
    const unsigned bucketBits = Clamp(wantedBits, FEWEST_BUCKET_BITS, MOST_BUCKET_BITS);
    m_finer.reset(new Ring(RingAround(last, differing, bucketBits, 0)));
    Ring& ring = *m_finer;
    ++context.work.splits;
    context.work.moved += m_list.Size();
    context.work.visited += ring.Size();
    ring.ByUid() ? Distribute<Uid, &Entry::uid>(context)
                 : Distribute<uint64_t, &Entry::ts>(context);
}

/// Moves the list into the new finer ring.
template <typename Field, Field Entry::*POSITION>
void
Bucket::Distribute(QueueContext& context)
{
    // In locals, which the stores to the lists cannot alias.
    Bucket* const buckets = &(*m_finer)[0];
    const uint64_t start = m_finer->Start();
    const unsigned widthBits = m_finer->GetGeometry().widthBits;
    const size_t size = m_finer->Size();
    const bool byUid = m_finer->ByUid();
    const uint64_t tiedTs = m_finer->FirstKey().ts;
    m_list.Drain(
        context.pool, [&, buckets, start, widthBits, size, byUid, tiedTs](const Entry& entry) {
            const uint64_t index = (entry.*POSITION - start) >> widthBits;
            if (index >= size || (byUid && entry.ts != tiedTs) || !buckets[index].TryInsert(entry))
            {
                Insert(entry, context);
            }
        });
}

/// A finer ring fits the events that it was made for. One that comes later may lie outside: the
/// ring then becomes a single bucket of a wider one.
void
Bucket::WidenFor(const Entry& entry, QueueContext& context)
{
    const Key inner = m_finer->FirstKey();
    const Key differing{inner.ts ^ entry.ts, inner.uid ^ entry.uid};
    const bool leavesTie = m_finer->ByUid() && differing.ts != 0;
    const unsigned innerBits = leavesTie ? 0 : m_finer->GetGeometry().YearBits();
    Bucket wider(RingAround(inner, differing, WIDENING_BUCKET_BITS, innerBits));
    Ring& ring = *wider.m_finer;
    context.work.visited += ring.Size();
    ring.Occupy(ring.IndexOf(inner)) = std::move(*this);
    *this = std::move(wider);
}

void
Bucket::Vacate(size_t index)
{
    m_finer->Vacate(index);
    if (m_finer->Occupied().Empty())
    {
        m_finer.reset();
    }
}

size_t
Bucket::Bytes() const
{
    return m_finer ? sizeof(Ring) + m_finer->Bytes() : 0;
}

void
Bucket::ForEachList(const ListVisitor& visit) const
{
    if (m_finer)
    {
        m_finer->ForEachList(visit);
    }
    else if (!m_list.Empty())
    {
        visit(m_list);
    }
}

void
Bucket::CheckInvariants() const
{
    if (m_finer)
    {
        Require(m_list.Empty(), "a split bucket has no list");
        Require(!m_finer->Occupied().Empty(), "an empty finer ring is freed");
        m_finer->CheckInvariants();
    }
}

} // namespace fastcalendar
} // namespace ns3
