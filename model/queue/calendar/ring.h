// SPDX-License-Identifier: GPL-2.0-only

#ifndef FAST_CALENDAR_RING_H
#define FAST_CALENDAR_RING_H

#include "../storage/bitmap.h"
#include "../storage/bits.h"
#include "bucket.h"

#include <algorithm>
#include <vector>

namespace ns3
{
namespace fastcalendar
{

/// A calendar's year is shorter than 2^64 steps, so that its length is a 64-bit number.
constexpr unsigned LONGEST_YEAR_BITS = 63;

/// The size of a ring, in powers of two so that finding a bucket is a shift and a mask.
struct Geometry
{
    unsigned bucketBits;
    unsigned widthBits;

    /// The bits that a whole turn of the ring spans.
    unsigned YearBits() const
    {
        return bucketBits + widthBits;
    }

    bool operator!=(const Geometry& other) const
    {
        return bucketBits != other.bucketBits || widthBits != other.widthBits;
    }
};

/**
 * Equally wide buckets that cover one year of positions, from a start that can slide.
 * A position is a timestamp, or a uid in a ring that divides the events of a single timestamp.
 */
class Ring
{
  public:
    /// A ring over the year that holds `ts`.
    Ring(Geometry geometry, uint64_t ts)
        : m_geometry(geometry),
          m_mask(LowMask(geometry.bucketBits)),
          m_buckets(m_mask + 1),
          m_occupied(m_mask + 1)
    {
        SlideTo(ts & ~LowMask(geometry.YearBits()));
    }

    /// A ring over the uids around `key`'s, at its timestamp.
    Ring(Geometry geometry, const Key& key)
        : Ring(geometry, key.uid)
    {
        m_byUid = true;
        m_tiedTs = key.ts;
    }

    Geometry GetGeometry() const
    {
        return m_geometry;
    }

    size_t Size() const
    {
        return m_mask + 1;
    }

    bool ByUid() const
    {
        return m_byUid;
    }

    uint64_t Start() const
    {
        return m_start;
    }

    /// The last position covered: a year on from the start, or the end of the range.
    uint64_t Horizon() const
    {
        return m_start + m_reach;
    }

    Key FirstKey() const
    {
        return m_byUid ? Key{m_tiedTs, static_cast<Uid>(m_start)} : Key{m_start, 0};
    }

    /// Makes the bucket of `position` the first. Those that this passes over must be empty.
    void SlideTo(uint64_t position)
    {
        m_start = position & ~LowMask(m_geometry.widthBits);
        m_reach = SaturatingAdd(m_start, LowMask(m_geometry.YearBits())) - m_start;
    }

    bool Reaches(uint64_t position) const
    {
        return position - m_start <= m_reach;
    }

    size_t IndexAt(uint64_t position) const
    {
        return (position >> m_geometry.widthBits) & m_mask;
    }

    template <typename K>
    bool Covers(const K& key) const
    {
        return m_byUid ? key.ts == m_tiedTs && Reaches(key.uid) : Reaches(key.ts);
    }

    template <typename K>
    size_t IndexOf(const K& key) const
    {
        return IndexAt(m_byUid ? uint64_t{key.uid} : key.ts);
    }

    /// The last key that belongs in a bucket.
    Key TopOf(size_t index) const
    {
        const uint64_t ahead = (index - IndexAt(m_start)) & m_mask;
        const uint64_t top =
            m_start + (ahead << m_geometry.widthBits) + LowMask(m_geometry.widthBits);
        return m_byUid ? Key{m_tiedTs, static_cast<Uid>(top)} : LastKeyAt(top);
    }

    Bucket& operator[](size_t index)
    {
        return m_buckets[index];
    }

    const Bucket& operator[](size_t index) const
    {
        return m_buckets[index];
    }

    /// The bucket, for putting something in.
    Bucket& Occupy(size_t index)
    {
        m_occupied.Set(index);
        return m_buckets[index];
    }

    /// Call after taking something out of a bucket.
    void Vacate(size_t index)
    {
        if (m_buckets[index].Empty())
        {
            m_occupied.Clear(index);
        }
    }

    const Bitmap& Occupied() const
    {
        return m_occupied;
    }

    /// The earliest bucket in use, or Bitmap::NONE.
    size_t FirstOccupied() const
    {
        const size_t index = m_occupied.FindFrom(IndexAt(m_start));
        return index != Bitmap::NONE ? index : m_occupied.FindFrom(0);
    }

    size_t Bytes() const;
    void ForEachList(const ListVisitor& visit) const;
    void CheckInvariants() const;

  private:
    uint64_t m_start = 0;
    uint64_t m_reach = 0;
    Geometry m_geometry;
    size_t m_mask;
    std::vector<Bucket> m_buckets;
    Bitmap m_occupied;
    bool m_byUid = false;
    uint64_t m_tiedTs = 0;
};

inline bool
Bucket::TryInsertDeep(const Entry& entry)
{
    for (Bucket* bucket = this; !bucket->TryInsert(entry);)
    {
        Ring* const ring = bucket->m_finer.get();
        if (ring == nullptr || !ring->Covers(entry))
        {
            return false;
        }
        bucket = &(*ring)[ring->IndexOf(entry)];
    }
    return true;
}

} // namespace fastcalendar
} // namespace ns3

#endif
