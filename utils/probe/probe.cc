// SPDX-License-Identifier: GPL-2.0-only

#include "probe.h"

#include "findings-file.h"
#include "protocol.h"

#include "ns3/object-factory.h"
#include "ns3/simulator.h"

namespace ns3::fastcalendar
{
namespace
{

/// Reading the clock this seldom costs a tenth of a nanosecond an event.
constexpr uint64_t EVENTS_PER_READING = 256;
/// Long enough to change a time that a program prints in whole seconds.
constexpr double STALL_SECONDS = 1.1;

} // namespace

Ptr<Scheduler>
MakeScheduler(const std::string& name)
{
    TypeId type;
    if (!TypeId::LookupByNameFailSafe(name, &type))
    {
        GiveUp("unknown TypeId " + name + ": neither the program nor its libraries define it");
    }
    if (!type.IsChildOf(Scheduler::GetTypeId()) || !type.HasConstructor())
    {
        GiveUp(name + " is not a scheduler that can be made");
    }
    ObjectFactory factory;
    factory.SetTypeId(type);
    return factory.Create<Scheduler>();
}

Probe::Probe()
    : m_inner(MakeScheduler(GetSetting(setting::SCHEDULER))),
      m_evidence(OwnFindings().evidence),
      m_simulator(PeekPointer(Simulator::GetImplementation())),
      m_countAtStart(m_simulator->GetEventCount())
{
    m_evidence.scheduler.Set(m_inner->GetInstanceTypeId().GetName());
    ++m_evidence.simulations;
}

Probe::~Probe()
{
    if (!IsDraining())
    {
        // SetScheduler has popped the pending events to hand them on: those did not run here.
        m_evidence.replaced = true;
        const uint64_t handedOn = m_executed - (m_simulator->GetEventCount() - m_countAtStart);
        m_evidence.executed -= std::min(handedOn, m_evidence.executed);
    }
}

void
Probe::Insert(const Event& ev)
{
    m_inner->Insert(ev);
}

bool
Probe::IsEmpty() const
{
    return m_inner->IsEmpty();
}

Scheduler::Event
Probe::PeekNext() const
{
    return m_inner->PeekNext();
}

Scheduler::Event
Probe::RemoveNext()
{
    Event next = m_inner->RemoveNext();
    if (!IsDraining())
    {
        m_evidence.now = next.key.m_ts;
        ++m_evidence.executed;
        if (m_executed++ % EVENTS_PER_READING == 0)
        {
            ReadClock();
        }
    }
    return next;
}

void
Probe::Remove(const Event& ev)
{
    m_inner->Remove(ev);
}

void
Probe::ReadClock()
{
    if (m_executed > 1)
    {
        m_evidence.runSeconds += SecondsSince(m_lastReading);
    }
    else
    {
        m_evidence.stepsPerSecond = Seconds(1).GetDouble();
        const bool stall = m_evidence.executed == 1 && !GetSetting(setting::STALL).empty();
        // It spins, so that CPU time passes too.
        for (const auto start = Clock::now(); stall && SecondsSince(start) < STALL_SECONDS;)
        {
        }
    }
    m_lastReading = Clock::now();
}

} // namespace ns3::fastcalendar
