// SPDX-License-Identifier: GPL-2.0-only

#ifndef FAST_CALENDAR_LOCKSTEP_H
#define FAST_CALENDAR_LOCKSTEP_H

#include "course.h"
#include "probe.h"

#include <optional>

namespace ns3::fastcalendar
{

/// Adds every popped event to a running hash.
class FingerprintProbe : public Probe
{
  public:
    void Insert(const Event& ev) override;
    Event RemoveNext() override;
    void Remove(const Event& ev) override;

  private:
    Course m_course;
    uint64_t m_own = 0; ///< What this scheduler has added to its Tally.
};

/// Also keeps the same events in a reference scheduler, and ends the program at the first
/// answer that differs. If the reference is HeapScheduler, MapScheduler has the last word.
class LockstepProbe : public FingerprintProbe
{
  public:
    LockstepProbe();

    void Insert(const Event& ev) override;
    bool IsEmpty() const override;
    Event PeekNext() const override;
    Event RemoveNext() override;
    void Remove(const Event& ev) override;

  private:
    /// No event stands for an empty queue.
    using Answer = std::optional<Event>;

    void Check(const Answer& actual, bool popped) const;
    bool MapOverrulesHeap(const Answer& actual) const;
    /// Moves its events to a MapScheduler, and returns the first that it gave.
    Disagreement::Next ReplaceHeap() const;
    Disagreement Describe() const;

    mutable Ptr<Scheduler> m_reference;
    mutable bool m_referenceIsHeap = false;
    uint64_t m_searched = 0;
    uint64_t m_pops = 0;
    std::array<EventRecord, Disagreement::NEIGHBOURS> m_recent{};
};

} // namespace ns3::fastcalendar

#endif
