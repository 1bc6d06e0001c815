// SPDX-License-Identifier: GPL-2.0-only

#include "ring.h"

namespace ns3
{
namespace fastcalendar
{

size_t
Ring::Bytes() const
{
    size_t bytes = Size() * sizeof(Bucket) + m_occupied.Bytes();
    for (const Bucket& bucket : m_buckets)
    {
        bytes += bucket.Bytes();
    }
    return bytes;
}

void
Ring::ForEachList(const ListVisitor& visit) const
{
    for (size_t i = m_occupied.FindFrom(0); i != Bitmap::NONE; i = m_occupied.FindFrom(i + 1))
    {
        m_buckets[i].ForEachList(visit);
    }
}

void
Ring::CheckInvariants() const
{
    for (size_t index = 0; index < Size(); ++index)
    {
        const Bucket& bucket = m_buckets[index];
        Require(m_occupied.Test(index) != bucket.Empty(), "the bitmap marks the buckets in use");
        bucket.CheckInvariants();
        bucket.ForEach([this, index](const Entry& entry) {
            Require(Covers(entry) && IndexOf(entry) == index, "an event is in its own bucket");
            Require(!Before(TopOf(index), entry), "no event is above its bucket's top");
        });
    }
}

} // namespace fastcalendar
} // namespace ns3
