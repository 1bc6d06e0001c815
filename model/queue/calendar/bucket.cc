// SPDX-License-Identifier: GPL-2.0-only

#include "bucket.h"

#include "ring.h"

namespace ns3
{
namespace fastcalendar
{
namespace
{

/// A wider ring has 16 buckets, so that a few steps reach any distance.
constexpr unsigned WIDENING_BUCKET_BITS = 4;
/// A split makes at least 4 buckets, and at most 1,024, whose last chunks still fit the cache.
constexpr unsigned FEWEST_BUCKET_BITS = 2;
constexpr unsigned MOST_BUCKET_BITS = 10;
/// A list is split as soon as it passes this length, so that no later call has more to move.
constexpr size_t LONGEST_LIST = 65536;
/// In a huge queue the limit is this part of the whole, which is above any well-sized bucket.
constexpr size_t LONGEST_LIST_DIVISOR = 32;
/// Its parts stay long, so that their half-empty last chunks cost little.
constexpr size_t EVENTS_AFTER_LONG_SPLIT = 2048;
/// A list that is too long to sort makes parts that sort within the first-level cache.
constexpr size_t EVENTS_AFTER_SORT_SPLIT = 1024;
/// One that draws many inserts makes parts in which an insert is quick.
constexpr size_t EVENTS_AFTER_HOT_SPLIT = 32;
/// Remove searches a list up to this long, and splits a longer one into quarters of it.
constexpr size_t LONGEST_SEARCH = 160;
/// Short lists waste part of a chunk each, so a pool above this size keeps longer ones.
constexpr size_t THRIFTY_POOL_BYTES = size_t{64} << 20;
constexpr size_t LONGEST_THRIFTY_SEARCH = 1536;

/// The finest ring of 2^bucketBits buckets that holds all keys that differ from `key` only in the
/// given bits, and whose buckets are at least 2^leastWidthBits wide.
Ring
RingAround(const Key& key, const Key& differing, unsigned bucketBits, unsigned leastWidthBits)
{
    const bool tied = differing.ts == 0;
    const unsigned spanBits = BitWidth(tied ? differing.uid : differing.ts);
    const unsigned widthBits = std::max(SaturatingSubtract(spanBits, bucketBits), leastWidthBits);
    const Geometry geometry{std::min(bucketBits, (tied ? 32 : 64) - widthBits), widthBits};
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
Bucket::Insert(const Entry& entry, Workshop& shop)
{
    Bucket* bucket = this;
    while (bucket->m_finer)
    {
        if (!bucket->m_finer->Covers(entry))
        {
            bucket->WidenFor(entry, shop);
        }
        Ring& ring = *bucket->m_finer;
        const size_t index = ring.IndexOf(entry);
        ++shop.tally.bucketsVisited;
        if (ring[index].TryInsert(entry))
        {
            return;
        }
        bucket = &ring.Occupy(index);
    }
    bucket->m_list.Append(entry, shop.pool);
    if (bucket->m_list.Size() >
        std::max(LONGEST_LIST, shop.pool.Bytes() / sizeof(Entry) / LONGEST_LIST_DIVISOR))
    {
        bucket->Split(EVENTS_AFTER_LONG_SPLIT, shop);
    }
}

bool
Bucket::Remove(const Key& key, Workshop& shop)
{
    ++shop.tally.bucketsVisited;
    const size_t longest =
        shop.pool.Bytes() > THRIFTY_POOL_BYTES ? LONGEST_THRIFTY_SEARCH : LONGEST_SEARCH;
    if (m_list.Size() > longest)
    {
        Split(longest / 2, shop);
    }
    if (!m_finer)
    {
        shop.tally.eventsMoved += m_list.Size();
        return m_list.Remove(key, shop.pool);
    }
    const size_t index = m_finer->IndexOf(key);
    if (!m_finer->Covers(key) || !(*m_finer)[index].Remove(key, shop))
    {
        return false;
    }
    Vacate(index);
    return true;
}

Batch
Bucket::TakeFirst(Key top, size_t longest, uint64_t wholeBefore, Workshop& shop)
{
    ++shop.tally.bucketsVisited;
    if (m_list.Size() > longest && top.ts >= wholeBefore)
    {
        Split(std::min(longest / 4, EVENTS_AFTER_SORT_SPLIT), shop);
    }
    if (!m_finer)
    {
        return {m_list.Take(), top};
    }
    const size_t index = m_finer->FirstOccupied();
    const Key finerTop = m_finer->TopOf(index);
    const Batch batch = (*m_finer)[index].TakeFirst(Before(finerTop, top) ? finerTop : top, longest,
                                                    wholeBefore, shop);
    Vacate(index);
    return batch;
}

void
Bucket::SplitAround(const Key& key, Workshop& shop)
{
    if (m_finer)
    {
        (*m_finer)[m_finer->IndexOf(key)].SplitAround(key, shop);
    }
    else
    {
        Split(EVENTS_AFTER_HOT_SPLIT, shop);
    }
}

void
Bucket::Split(size_t eventsPerBucket, Workshop& shop)
{
    const Key first = KeyOf(m_list.First());
    Key differing{0, 0};
    const auto survey = [&](const Entry& entry) {
        differing.ts |= entry.ts ^ first.ts;
        differing.uid |= entry.uid ^ first.uid;
    };
    // A sample saves a pass over the list. The ring widens for any event that it missed.
    m_list.ForSample(survey);
    if (differing.ts == 0)
    {
        m_list.ForEach(survey);
    }
    if (differing.ts == 0 && differing.uid == 0)
    {
        return;
    }
    const unsigned wantedBits = BitWidth(m_list.Size() / eventsPerBucket);
    const unsigned bucketBits =
        std::min(std::max(wantedBits, FEWEST_BUCKET_BITS), MOST_BUCKET_BITS);
    m_finer.reset(new Ring(RingAround(first, differing, bucketBits, 0)));
    Ring& ring = *m_finer;
    ++shop.tally.splits;
    shop.tally.eventsMoved += m_list.Size();
    shop.tally.bucketsVisited += ring.Size();
    m_list.Drain(shop.pool, [&](const Entry& entry) {
        if (!ring.Covers(entry) || !ring[ring.IndexOf(entry)].TryInsert(entry))
        {
            Insert(entry, shop);
        }
    });
}

/// A finer ring fits the events that it was made for. One that comes later may lie outside: the
/// ring then becomes a single bucket of a wider one.
void
Bucket::WidenFor(const Entry& entry, Workshop& shop)
{
    const Key inner = m_finer->FirstKey();
    const Key differing{inner.ts ^ entry.ts, inner.uid ^ entry.uid};
    const bool leavesTie = m_finer->ByUid() && differing.ts != 0;
    const unsigned innerBits = leavesTie ? 0 : m_finer->GetGeometry().YearBits();
    Bucket wider(RingAround(inner, differing, WIDENING_BUCKET_BITS, innerBits));
    Ring& ring = *wider.m_finer;
    shop.tally.bucketsVisited += ring.Size();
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
