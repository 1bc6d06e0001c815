// SPDX-License-Identifier: GPL-2.0-only

#include "lockstep.h"

#include "protocol.h"

#include <boost/endian/arithmetic.hpp>
#include <iostream>

#define XXH_INLINE_ALL
#include <xxhash.h>

namespace ns3::fastcalendar
{
namespace
{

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

/// Recipe 1, as doc/validation.md gives it. Any change needs a new number in the report.
Scheduler::Event
FingerprintProbe::RemoveNext()
{
    const Event next = Probe::RemoveNext();

    const struct
    {
        boost::endian::little_uint64_t ts;
        boost::endian::little_uint32_t uid;
        boost::endian::little_uint32_t context;
    } bytes{next.key.m_ts, next.key.m_uid, next.key.m_context};

    m_evidence.fingerprint = XXH64(&bytes, sizeof(bytes), m_evidence.fingerprint);
    return next;
}

LockstepProbe::LockstepProbe()
    : m_reference(MakeScheduler(GetSetting(setting::REFERENCE)))
{
}

void
LockstepProbe::Insert(const Event& ev)
{
    m_inner->Insert(ev);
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
    m_inner->Remove(ev);
    m_reference->Remove(ev);
}

void
LockstepProbe::Check(const Answer& actual, bool popped) const
{
    if (Same(actual, NextOf(*m_reference)) || MapOverrulesHeap(actual))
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
    if (m_reference->GetInstanceTypeId().GetName() != "ns3::HeapScheduler")
    {
        return false;
    }
    Disagreement fault = Describe();
    const Ptr<Scheduler> map = MakeScheduler("ns3::MapScheduler");
    while (!m_reference->IsEmpty())
    {
        const Event next = m_reference->RemoveNext();
        fault.actual.Add(RecordOf(next));
        map->Insert(next);
    }
    m_reference = map;
    if (!actual || !Same(actual, NextOf(*map)))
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
