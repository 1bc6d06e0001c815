// SPDX-License-Identifier: GPL-2.0-only

#ifndef FAST_CALENDAR_PROBE_H
#define FAST_CALENDAR_PROBE_H

#include "evidence.h"
#include "stop-watcher.h"

#include "ns3/scheduler.h"
#include "ns3/simulator-impl.h"

#include <chrono>

namespace ns3::fastcalendar
{

/// Makes a scheduler by the name of its TypeId, or ends the program saying why it cannot.
Ptr<Scheduler> MakeScheduler(const std::string& name);

inline EventRecord
RecordOf(const Scheduler::Event& ev)
{
    return {ev.key.m_ts, ev.key.m_uid, ev.key.m_context};
}

/// Wraps the scheduler that the tool named, and proves that it handled the program's events.
/// A parallel engine has many, on many threads. The first to pop writes the evidence's own figures,
/// and the others add theirs to a Tally.
class Probe : public Scheduler
{
  public:
    Probe();
    ~Probe() override;

    void Insert(const Event& ev) override;
    bool IsEmpty() const override;
    Event PeekNext() const override;
    Event RemoveNext() override;
    void Remove(const Event& ev) override;

  protected:
    using Clock = std::chrono::steady_clock;

    static double SecondsSince(Clock::time_point start)
    {
        return std::chrono::duration<double>(Clock::now() - start).count();
    }

    /// Simulator::Destroy is emptying the queue, so a pop is no executed event.
    bool IsDraining() const;

    /// Null in the probe that writes the evidence's own figures. Known from the first pop on.
    Tally* GetTally() const
    {
        return m_tally;
    }

    /// False under a parallel engine.
    bool IsOnlyQueue() const
    {
        return m_simulator != nullptr;
    }

    uint64_t Pending() const
    {
        return m_pending;
    }

    /// The program's own choice, if it made one other than ours.
    const Ptr<Scheduler> m_inner;
    Evidence& m_evidence;

  private:
    void TakePlace();
    void Count(const Event& ev);
    void TakeReading();

    /// It owns this object. Null if it is a parallel engine, whose queues go before it does.
    const SimulatorImpl* const m_simulator;
    const uint64_t m_countAtStart;
    StopWatcher m_stops;
    bool m_isForeign = false; ///< The program chose m_inner, so its events are not counted.
    bool m_hasPlace = false;
    Tally* m_tally = nullptr;
    uint64_t m_executed = 0;
    uint64_t m_pending = 0;
    uint64_t m_pendingInTally = 0;
};

} // namespace ns3::fastcalendar

#endif
