// SPDX-License-Identifier: GPL-2.0-only

#ifndef FAST_CALENDAR_PROFILER_H
#define FAST_CALENDAR_PROFILER_H

#include "../probe.h"
#include "recorder.h"

#include "ns3/fast-calendar-scheduler.h"

#include <optional>
#include <random>
#include <typeinfo>
#include <unordered_map>

namespace ns3::fastcalendar
{

/// Watches a FastCalendarScheduler, in memory that does not grow with the run.
class Profiler : public Probe
{
  public:
    Profiler();
    ~Profiler() override;

    void Insert(const Event& ev) override;
    bool IsEmpty() const override;
    Event PeekNext() const override;
    Event RemoveNext() override;
    void Remove(const Event& ev) override;

  private:
    size_t TypeOf(const Event& ev);
    void Count(const Event& ev, size_t type);
    void StopTiming() const;
    void AddToTimeline();
    void TakeCensus();
    void PictureCalendar();
    void SaveCounters(const FastCalendarStatistics& statistics);
    void ListPendingIfDue();

    const FastCalendarScheduler& m_calendar;
    Profile& m_profile;
    Recorder& m_recorder;
    std::unordered_map<const std::type_info*, size_t> m_types;
    std::pair<const std::type_info*, size_t> m_lastType{};
    FastCalendarStatistics m_saved;
    std::optional<double> m_listAtSeconds;

    uint64_t m_now = 0;
    uint64_t m_pending = 0;
    uint64_t m_pops = 0;
    uint64_t m_timelineStride = 1;
    uint64_t m_nextCensus = 0;
    bool m_picturedAtEnd = false;

    std::minstd_rand
        m_dice; ///< Picks the events to time; a fixed stride could beat with a model's.
    mutable EventTypeProfile* m_timedType = nullptr;
    Clock::time_point m_timedStart;
};

} // namespace ns3::fastcalendar

#endif
