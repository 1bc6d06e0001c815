// SPDX-License-Identifier: GPL-2.0-only

#include "calendar.h"

#include "sort.h"

namespace ns3
{
namespace fastcalendar
{
namespace
{

/// A list that reaches past the year is searched once a year, so it is split to at most this.
constexpr size_t LONGEST_RESCAN = 64;
/// Remove looks in every store of events set aside, so their number is bounded.
constexpr size_t MOST_ASIDE = 4;

} // namespace

/// One bucket holds everything until there is a sample to size the calendar from.
Calendar::Calendar()
    : m_year(Geometry{0, LONGEST_YEAR_BITS}, 0)
{
    JumpTo(0);
    m_aside.push_back({Bucket(), LAST_TICK});
}

void
Calendar::InsertSlowly(const Entry& entry, Workshop& shop)
{
    if (m_year.Reaches(entry.ts))
    {
        m_year.Occupy(m_year.IndexAt(entry.ts)).Insert(entry, shop);
    }
    else if (entry.ts < m_year.Start())
    {
        m_early.Insert(entry, shop);
    }
    else
    {
        Aside& far = m_aside.front();
        far.bucket.Insert(entry, shop);
        far.from = std::min(far.from, entry.ts);
        m_asideFrom = std::min(m_asideFrom, entry.ts);
    }
}

bool
Calendar::Remove(const Key& key, Workshop& shop)
{
    const size_t index = m_year.IndexAt(key.ts);
    if (m_year.Reaches(key.ts) && m_year[index].Remove(key, shop))
    {
        m_year.Vacate(index);
        return true;
    }
    if (key.ts < m_year.Start())
    {
        return m_early.Remove(key, shop);
    }
    return std::any_of(m_aside.begin(), m_aside.end(), [&](Aside& aside) {
        return aside.from <= key.ts && aside.bucket.Remove(key, shop);
    });
}

Batch
Calendar::TakeFirst(Workshop& shop)
{
    if (!m_early.Empty())
    {
        return m_early.TakeFirst(LastKeyAt(m_year.Start() - 1), LONGEST_SORT, 0, shop);
    }
    for (;;)
    {
        const size_t index = m_year.Occupied().FindFrom(m_year.IndexAt(m_year.Start()));
        const uint64_t bucketsLeft = index == Bitmap::NONE ? 0 : m_year.Size() - 1 - index;
        const uint64_t top = m_yearTop - (bucketsLeft << m_year.GetGeometry().widthBits);
        if (m_asideFrom <= top && StreamAsideUntil(top, shop))
        {
            continue;
        }
        if (index == Bitmap::NONE)
        {
            WrapYear(shop);
            continue;
        }
        m_year.SlideTo(top);
        const Batch batch = m_year[index].TakeFirst(LastKeyAt(top), LONGEST_SORT, 0, shop);
        m_year.Vacate(index);
        return batch;
    }
}

/// Karp's fix. A year's top comes from the previous top in one exact step, and each bucket's top
/// from the year's, so no error can build up. In integers, the error to avoid is overflow.
void
Calendar::WrapYear(Workshop& shop)
{
    const uint64_t prevtop = m_yearTop;
    const uint64_t length = uint64_t{m_year.Size()} << m_year.GetGeometry().widthBits;
    m_yearTop = SaturatingAdd(prevtop, length);
    m_year.SlideTo(prevtop + 1);
    ++shop.tally.yearWraps;
    if (m_asideFrom > m_yearTop && m_year.Occupied().Empty())
    {
        JumpTo(m_asideFrom);
        ++shop.tally.directSearches;
    }
    shop.tally.saturations += m_yearTop == LAST_TICK ? 1 : 0;
}

void
Calendar::JumpTo(uint64_t ts)
{
    m_year.SlideTo(ts);
    m_yearTop = ts | LowMask(m_year.GetGeometry().YearBits());
}

/// Files one batch that may hold events up to `ts`. Returns false if there is none.
bool
Calendar::StreamAsideUntil(uint64_t ts, Workshop& shop)
{
    const auto due =
        std::min_element(m_aside.begin(), m_aside.end(), [](const Aside& a, const Aside& b) {
            return !a.bucket.Empty() && (b.bucket.Empty() || a.from < b.from);
        });
    m_asideFrom = due->bucket.Empty() ? LAST_TICK : due->from;
    if (due->bucket.Empty() || due->from > ts)
    {
        return false;
    }
    StreamBatch(*due, shop);
    if (due->bucket.Empty() && due != m_aside.begin())
    {
        m_aside.erase(due);
    }
    return true;
}

void
Calendar::StreamBatch(Aside& aside, Workshop& shop)
{
    Batch batch =
        aside.bucket.TakeFirst(LastKeyAt(LAST_TICK), LONGEST_RESCAN, m_year.Horizon(), shop);
    aside.from = batch.top.ts;
    shop.tally.eventsMoved += batch.list.Size();
    batch.list.Drain(shop.pool, [&](const Entry& entry) { Insert(entry, shop); });
}

void
Calendar::SplitAround(const Key& key, Workshop& shop)
{
    if (key.ts <= m_year.Horizon())
    {
        (key.ts < m_year.Start() ? m_early : m_year[m_year.IndexAt(key.ts)]).SplitAround(key, shop);
    }
}

void
Calendar::Resize(Geometry geometry, uint64_t ts, Workshop& shop)
{
    const Geometry old = m_year.GetGeometry();
    const bool same = geometry.bucketBits == old.bucketBits && geometry.widthBits == old.widthBits;
    if (same && ts >= m_year.Start())
    {
        if (m_year.Occupied().Empty())
        {
            JumpTo(ts);
        }
        return;
    }
    shop.tally.growths += geometry.bucketBits > old.bucketBits ? 1 : 0;
    shop.tally.shrinks += geometry.bucketBits < old.bucketBits ? 1 : 0;
    shop.tally.widthChanges += geometry.widthBits != old.widthBits ? 1 : 0;

    Ring retired(geometry, ts);
    std::swap(retired, m_year);
    shop.tally.bucketsVisited += m_year.Size();
    JumpTo(ts);
    SetAside(std::move(m_early), 0, shop);
    m_early = Bucket();
    if (!retired.Occupied().Empty())
    {
        const uint64_t from = retired.Start();
        SetAside(Bucket(std::move(retired)), from, shop);
    }
}

void
Calendar::SetAside(Bucket bucket, uint64_t from, Workshop& shop)
{
    if (bucket.Empty())
    {
        return;
    }
    if (m_aside.size() == MOST_ASIDE)
    {
        const auto oldest = m_aside.begin() + 1;
        while (!oldest->bucket.Empty())
        {
            StreamBatch(*oldest, shop);
        }
        m_aside.erase(oldest);
    }
    m_aside.push_back({std::move(bucket), from});
    m_asideFrom = std::min(m_asideFrom, from);
}

size_t
Calendar::Bytes() const
{
    size_t bytes = m_year.Bytes() + m_early.Bytes() + m_aside.capacity() * sizeof(Aside);
    for (const Aside& aside : m_aside)
    {
        bytes += aside.bucket.Bytes();
    }
    return bytes;
}

void
Calendar::ForEachList(const ListVisitor& visit) const
{
    m_early.ForEachList(visit);
    m_year.ForEachList(visit);
    for (const Aside& aside : m_aside)
    {
        aside.bucket.ForEachList(visit);
    }
}

void
Calendar::CheckInvariants() const
{
    Require(m_yearTop == (m_year.Start() | LowMask(m_year.GetGeometry().YearBits())),
            "the year's top is the last tick before the ring wraps");
    m_year.CheckInvariants();
    m_early.CheckInvariants();
    m_early.ForEach([this](const Entry& entry) {
        Require(entry.ts < m_year.Start(), "early events precede the year");
    });
    for (const Aside& aside : m_aside)
    {
        aside.bucket.CheckInvariants();
        aside.bucket.ForEach([&](const Entry& entry) {
            Require(entry.ts >= std::max({aside.from, m_asideFrom, m_year.Start()}),
                    "events set aside respect their lower bounds");
        });
    }
}

} // namespace fastcalendar
} // namespace ns3
