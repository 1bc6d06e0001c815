// SPDX-License-Identifier: GPL-2.0-only

#ifndef FAST_CALENDAR_PROBE_H
#define FAST_CALENDAR_PROBE_H

#include "evidence.h"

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
    bool IsDraining() const
    {
        return m_simulator->GetReferenceCount() == 0;
    }

    const Ptr<Scheduler> m_inner;
    Evidence& m_evidence;

  private:
    void ReadClock();

    const SimulatorImpl* m_simulator; ///< Owns this object.
    uint64_t m_executed = 0;
    uint64_t m_countAtStart;
    Clock::time_point m_lastReading;
};

} // namespace ns3::fastcalendar

#endif
