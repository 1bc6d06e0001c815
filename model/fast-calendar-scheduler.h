// SPDX-License-Identifier: GPL-2.0-only

#ifndef FAST_CALENDAR_SCHEDULER_H
#define FAST_CALENDAR_SCHEDULER_H

#include "fast-calendar-statistics.h"

#include "ns3/calendar-scheduler.h"

#include <functional>
#include <memory>
#include <string>

namespace ns3
{
namespace fastcalendar
{
class Queue;
} // namespace fastcalendar

/**
 * \ingroup scheduler
 * A calendar queue that sizes itself, and runs events in exactly MapScheduler's order.
 *
 * Operation    | Amortised time | Because
 * :----------- | :------------- | :------
 * Insert()     | Constant       | An append to an unsorted bucket, a slot or a list
 * IsEmpty()    | Constant       | A counter
 * PeekNext()   | Constant       | A bucket is put in order once, when the clock reaches it
 * RemoveNext() | Constant       | The same
 * Remove()     | Constant       | A search of one bucket, which is split first if it is long
 *
 * A large queue takes 25 bytes per event, and an empty one under 16 KiB.
 * If memory runs out, the program stops.
 * The inherited `Reverse` attribute is accepted and has no effect.
 */
class FastCalendarScheduler : public CalendarScheduler
{
  public:
    static TypeId GetTypeId();
    /// The version of this library, not of ns-3.
    static std::string GetVersion();

    FastCalendarScheduler();
    ~FastCalendarScheduler() override;

    void Insert(const Event& ev) override;
    bool IsEmpty() const override;
    Event PeekNext() const override;
    Event RemoveNext() override;
    void Remove(const Event& ev) override;

    /// Takes time in proportion to the number of buckets.
    FastCalendarStatistics GetStatistics() const;
    /// Visits every queued event, in no particular order. `visit` must not change the queue.
    void ForEachPending(const std::function<void(const Event&)>& visit) const;

  private:
    void WatchAndInsert(const Event& ev);

    std::unique_ptr<fastcalendar::Queue> m_queue;
    /// Inserts from this uid on are watched for a wrap. 0 means that one is near.
    decltype(EventKey::m_uid) m_watchFromUid;
    bool m_warnedOfUidWrap = false;
};

} // namespace ns3

#endif
