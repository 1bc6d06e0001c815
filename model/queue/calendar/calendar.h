// SPDX-License-Identifier: GPL-2.0-only

#ifndef FAST_CALENDAR_CALENDAR_H
#define FAST_CALENDAR_CALENDAR_H

#include "ring.h"

#include <vector>

namespace ns3
{
namespace fastcalendar
{

/**
 * A year of unsorted buckets that slides with the clock, and the events that lie outside it.
 * It hands out its events a bucket at a time, earliest bucket first.
 */
class Calendar
{
  public:
    Calendar();

    const Ring& Year() const
    {
        return m_year;
    }

    /// The common case: the event is within the year, and its bucket has room.
    bool TryInsert(const Entry& entry)
    {
        return m_year.Reaches(entry.ts) && m_year[m_year.IndexAt(entry.ts)].TryInsert(entry);
    }

    void Insert(const Entry& entry, Workshop& shop)
    {
        if (!TryInsert(entry))
        {
            InsertSlowly(entry, shop);
        }
    }

    bool Remove(const Key& key, Workshop& shop);
    /// Takes the earliest bucket of a calendar that is not empty.
    Batch TakeFirst(Workshop& shop);
    /// Splits the bucket that holds `key`, which is at most a year ahead.
    void SplitAround(const Key& key, Workshop& shop);

    /// Starts a year at `ts`, which no queued event precedes. Events move over as they come due.
    void Resize(Geometry geometry, uint64_t ts, Workshop& shop);

    size_t Bytes() const;
    void ForEachList(const ListVisitor& visit) const;
    void CheckInvariants() const;

  private:
    /// Events that wait outside the year's buckets. None is before `from`.
    struct Aside
    {
        Bucket bucket;
        uint64_t from;
    };

    void InsertSlowly(const Entry& entry, Workshop& shop);
    void JumpTo(uint64_t ts);
    void WrapYear(Workshop& shop);
    bool StreamAsideUntil(uint64_t ts, Workshop& shop);
    void StreamBatch(Aside& aside, Workshop& shop);
    void SetAside(Bucket bucket, uint64_t from, Workshop& shop);

    Ring m_year;
    uint64_t m_yearTop = 0; ///< The top of the last bucket before the next wrap.
    Bucket m_early;         ///< Events before the year's start.
    /// First the events beyond the year, then what earlier geometries still hold.
    std::vector<Aside> m_aside;
    uint64_t m_asideFrom = LAST_TICK; ///< The least `from` in m_aside.
};

} // namespace fastcalendar
} // namespace ns3

#endif
