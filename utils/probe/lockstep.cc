// SPDX-License-Identifier: GPL-2.0-only

#include "lockstep.h"

#include "evidence-file.h"
#include "fingerprint.h"
#include "protocol.h"

#include <iostream>
#include <utility>

namespace ns3::fastcalendar
{
namespace
{

/// Heap's Remove searches the whole queue. It may pass this many events, a fraction of a second,
constexpr uint64_t FREE_SEARCH = 100'000'000;
/// and this many more for each pop, about the cost of an event, before Map takes its place.
constexpr uint64_t SEARCH_PER_POP = 1000;

std::optional<Scheduler::Event>
NextOf(const Scheduler& scheduler)
{
    return scheduler.IsEmpty() ? std::nullopt : std::optional(scheduler.PeekNext());
}

/// ns-3's own operator compares uids alone.
bool
Same(const std::optional<Scheduler::Event>& a, const std::optional<Scheduler::Event>& b)
{
    if (!a || !b)
    {
        return !a && !b;
    }
    return a->impl == b->impl && a->key.m_ts == b->key.m_ts && a->key.m_uid == b->key.m_uid &&
           a->key.m_context == b->key.m_context;
}

template <typename List>
void
FillFrom(Scheduler& scheduler, List& list)
{
    while (!list.IsFull() && !scheduler.IsEmpty())
    {
        list.Add(RecordOf(scheduler.RemoveNext()));
    }
}

} // namespace

Scheduler::Event
FingerprintProbe::RemoveNext()
{
    const Event next = Probe::RemoveNext();
    if (Tally* tally = GetTally())
    {
        const uint64_t before = std::exchange(m_own, Extended(m_own, RecordOf(next)));
        __atomic_fetch_add(&tally->fingerprint, m_own - before, __ATOMIC_RELAXED);
    }
    else
    {
        m_evidence.fingerprint = Extended(m_evidence.fingerprint, RecordOf(next));
    }
    if (IsOnlyQueue())
    {
        m_course.Add(Stretch::POP, next, IsDraining() ? 0 : m_evidence.executed);
    }
    return next;
}

void
FingerprintProbe::Insert(const Event& ev)
{
    Probe::Insert(ev);
    if (IsOnlyQueue())
    {
        m_course.Add(Stretch::INSERT, ev);
    }
}

void
FingerprintProbe::Remove(const Event& ev)
{
    Probe::Remove(ev);
    if (IsOnlyQueue())
    {
        m_course.Add(Stretch::REMOVE, ev);
    }
}

LockstepProbe::LockstepProbe()
{
    const std::lock_guard lock(EvidenceMutex());
    // A scheduler that the program chose is not ours to judge, so it is its own reference.
    m_reference = MakeScheduler(m_evidence.replaced ? m_inner->GetInstanceTypeId().GetName()
                                                    : GetSetting(setting::REFERENCE));
    m_referenceIsHeap =
        !m_evidence.replaced && GetSetting(setting::REFERENCE) == "ns3::HeapScheduler";
}

void
LockstepProbe::Insert(const Event& ev)
{
    FingerprintProbe::Insert(ev);
    m_reference->Insert(ev);
}

bool
LockstepProbe::IsEmpty() const
{
    const bool empty = m_inner->IsEmpty();
    if (empty != m_reference->IsEmpty())
    {
        Check(NextOf(*m_inner), false);
    }
    return empty;
}

Scheduler::Event
LockstepProbe::PeekNext() const
{
    const Event next = m_inner->PeekNext();
    Check(next, false);
    return next;
}

Scheduler::Event
LockstepProbe::RemoveNext()
{
    const Event next = FingerprintProbe::RemoveNext();
    Check(next, true);
    m_reference->RemoveNext();
    m_recent[m_pops++ % m_recent.size()] = RecordOf(next);
    return next;
}

void
LockstepProbe::Remove(const Event& ev)
{
    m_searched += Pending();
    if (m_referenceIsHeap && m_searched > FREE_SEARCH + SEARCH_PER_POP * m_pops)
    {
        const std::lock_guard lock(EvidenceMutex());
        m_evidence.heapTooSlow = true;
        ReplaceHeap();
    }
    FingerprintProbe::Remove(ev);
    m_reference->Remove(ev);
}

void
LockstepProbe::Check(const Answer& actual, bool popped) const
{
    if (Same(actual, NextOf(*m_reference)))
    {
        return;
    }
    const std::lock_guard lock(EvidenceMutex());
    if (MapOverrulesHeap(actual))
    {
        return;
    }
    Disagreement& difference = m_evidence.difference = Describe();
    FillFrom(*m_reference, difference.expected);
    if (popped && actual)
    {
        difference.actual.Add(RecordOf(*actual));
    }
    FillFrom(*m_inner, difference.actual);
    // Nothing that the program computes from here on can be trusted.
    std::cout.flush();
    std::_Exit(EXIT_FAILURE);
}

/// Heap's fault misplaces events but loses none, so a map of its contents is a sound judge.
/// That map is the reference from then on.
bool
LockstepProbe::MapOverrulesHeap(const Answer& actual) const
{
    if (!m_referenceIsHeap)
    {
        return false;
    }
    Disagreement fault = Describe();
    fault.actual = ReplaceHeap();
    if (!actual || !Same(actual, NextOf(*m_reference)))
    {
        return false;
    }
    fault.expected.Add(RecordOf(*actual));
    if (!m_evidence.heapFault.found)
    {
        m_evidence.heapFault = fault;
    }
    return true;
}

Disagreement::Next
LockstepProbe::ReplaceHeap() const
{
    Disagreement::Next first{};
    const Ptr<Scheduler> map = MakeScheduler("ns3::MapScheduler");
    while (!m_reference->IsEmpty())
    {
        const Event next = m_reference->RemoveNext();
        first.Add(RecordOf(next));
        map->Insert(next);
    }
    m_reference = map;
    m_referenceIsHeap = false;
    return first;
}

Disagreement
LockstepProbe::Describe() const
{
    Disagreement disagreement{};
    disagreement.found = true;
    disagreement.position = m_pops + 1;
    for (uint64_t i = m_pops - std::min<uint64_t>(m_pops, m_recent.size()); i < m_pops; ++i)
    {
        disagreement.before.Add(m_recent[i % m_recent.size()]);
    }
    return disagreement;
}

} // namespace ns3::fastcalendar
