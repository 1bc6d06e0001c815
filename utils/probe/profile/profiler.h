// SPDX-License-Identifier: GPL-2.0-only

#ifndef FAST_CALENDAR_PROFILER_H
#define FAST_CALENDAR_PROFILER_H

#include "../probe.h"
#include "ledger.h"

#include "ns3/fast-calendar-scheduler.h"

#include <optional>

namespace ns3::fastcalendar
{

/// Watches one FastCalendarScheduler, in memory that does not grow with the run.
///
/// An event runs from its pop until the engine next asks the queue for something. It is counted
/// only then, since a pop may also just move the event to another queue.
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
    /// The events that have run at the present simulated time. Those that one generation schedules
    /// for that same time are the next generation.
    struct Instant
    {
        uint64_t ts = UINT64_MAX;
        Work work{};
        uint64_t generations = 0;
        uint64_t generationEnd = 0; ///< A uid.
    };

    /// Most events leave soon after they came, and then need not be looked into again.
    struct Recent
    {
        const EventImpl* event;
        uint32_t type;
    };

    /// IsEmpty and PeekNext change no queue, but they do end an event.
    Profiler& Self() const
    {
        return const_cast<Profiler&>(*this);
    }

    void Start(const Event& ev, EventTypeProfile& type);
    void Finish();
    bool TakeBackPop(const Event& ev);
    uint32_t TypeOfPending(const Event& ev);
    EventTypeProfile& ChangePending(uint32_t number, int change);
    void Record(Operation::Kind kind, const EventKey& key);
    void OfferQueue();
    bool IsListingDue() const;
    void LookAround();
    void SaveCounters();
    template <typename Job>
    void OffTheClock(Job job);

    const FastCalendarScheduler& m_calendar;
    Ledger& m_ledger;
    Profile& m_profile;
    FastCalendarStatistics m_saved;
    std::optional<double> m_listAtSeconds;

    Event m_current{};
    EventTypeProfile* m_running = nullptr; ///< The type of m_current, until it returns.
    bool m_cancelled = false;
    uint64_t m_pendingAtPop = 0;
    const void* m_popFrame = nullptr;
    uint64_t m_mark = 0;        ///< The last reading of the clock.
    bool m_markIsFresh = false; ///< Nothing has happened since, so it can start the next event.

    std::array<Recent, 512> m_recent{}; ///< By uid. A larger one would crowd the cache.
    Instant m_instant;
    uint64_t m_highestUid = 0;
    uint64_t m_pops = 0;
    uint64_t m_nextCensus = 0;
    bool m_picturedAtEnd = false;
};

} // namespace ns3::fastcalendar

#endif
