// SPDX-License-Identifier: GPL-2.0-only

#include "probe.h"

#include "../../model/selection.h"
#include "evidence-file.h"
#include "program-choice.h"
#include "protocol.h"
#include "resolution.h"

#include "ns3/fast-calendar-scheduler.h"
#include "ns3/object-factory.h"
#include "ns3/simulator.h"

#include <ctime>
#include <thread>
#include <utility>

namespace ns3::fastcalendar
{
namespace
{

using namespace std::chrono_literals;

/// Reading the clock this seldom costs a fraction of a nanosecond an event.
constexpr uint64_t EVENTS_PER_READING = 256;
/// Long enough to change a time that a program prints in whole seconds.
constexpr auto LONG_STALL = 1100ms;
/// Longer than the tick of times(), which ns-3's SystemWallClockMs reads.
constexpr auto SHORT_STALL = 25ms;
/// A test suite can hold thousands of simulations, so only the first ones stall.
constexpr uint64_t MOST_SIMULATIONS_STALLED = 50;

// EvidenceMutex guards these.
unsigned g_alive = 0;
unsigned g_talliesGiven = 0;
bool g_figuresTaken = false;
std::chrono::steady_clock::time_point g_lastReading;

/// A parallel engine moves events between its queues, by a pop and at once an insert.
thread_local Scheduler::Event t_lastPop{};

Ptr<Scheduler>
MakeInner()
{
    const std::string wanted = GetSetting(setting::SCHEDULER);
    const std::string choice = ProgramsChoice();
    const std::lock_guard lock(EvidenceMutex());
    if (choice.empty() || choice == wanted ||
        choice == FastCalendarScheduler::GetTypeId().GetName())
    {
        return MakeScheduler(wanted);
    }
    OwnEvidence().replaced = true;
    // The profiler can only watch ours, and the order is the same.
    return MakeScheduler(GetSetting(setting::MODE) == mode::PROFILE ? wanted : choice);
}

const SimulatorImpl*
SimulatorWithOneQueue()
{
    const std::lock_guard lock(EvidenceMutex());
    const SimulatorImpl* simulator = PeekPointer(Simulator::GetImplementation());
    const std::string name = simulator->GetInstanceTypeId().GetName();
    for (const char* engine : {"Default", "Realtime", "Distributed", "NullMessage"})
    {
        if (name == std::string("ns3::") + engine + "SimulatorImpl")
        {
            return simulator;
        }
    }
    return nullptr;
}

/// Makes any time that the program measures come out otherwise, if the tool asks for that.
void
Stall(uint64_t simulation, std::chrono::milliseconds sleep)
{
    if (simulation <= MOST_SIMULATIONS_STALLED && !GetSetting(setting::STALL).empty())
    {
        std::this_thread::sleep_for(sleep);
        // It spins, so that CPU time passes too.
        const std::chrono::duration<double> spin = SHORT_STALL;
        for (const auto start = std::clock();
             static_cast<double>(std::clock() - start) < spin.count() * CLOCKS_PER_SEC;)
        {
        }
    }
}

} // namespace

Ptr<Scheduler>
MakeScheduler(const std::string& name)
{
    TypeId type;
    if (!TypeId::LookupByNameFailSafe(name, &type))
    {
        GiveUp("unknown TypeId " + name + ": neither the program nor its libraries define it");
    }
    if (name == PROBE_NAME)
    {
        GiveUp(name + " is the tool's own wrapper, and not a scheduler that can be chosen");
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
    : m_inner(MakeInner()),
      m_evidence(OwnEvidence()),
      m_simulator(SimulatorWithOneQueue()),
      m_countAtStart(m_simulator != nullptr ? m_simulator->GetEventCount() : 0)
{
    const std::lock_guard lock(EvidenceMutex());
    m_evidence.scheduler.Set(m_inner->GetInstanceTypeId().GetName());
    m_isForeign =
        m_evidence.replaced && m_evidence.scheduler.Get() != GetSetting(setting::SCHEDULER);
    if (g_alive++ == 0)
    {
        Stall(++m_evidence.simulations, 0ms);
    }
}

Probe::~Probe()
{
    const std::lock_guard lock(EvidenceMutex());
    --g_alive;
    if (m_tally != nullptr)
    {
        __atomic_fetch_sub(&m_tally->pending, m_pendingInTally, __ATOMIC_RELAXED);
    }
    else if (m_hasPlace)
    {
        g_figuresTaken = false;
    }
    if (IsDraining())
    {
        return;
    }
    m_evidence.replaced = m_evidence.replaced || g_alive == 0;
    if (m_simulator != nullptr && m_hasPlace && m_tally == nullptr)
    {
        // SetScheduler has popped the pending events to hand them on: those did not run here.
        const uint64_t ran = std::min(m_simulator->GetEventCount() - m_countAtStart, m_executed);
        m_evidence.executed -= std::min(m_executed - ran, m_evidence.executed);
    }
}

bool
Probe::IsDraining() const
{
    return m_simulator != nullptr ? m_simulator->GetReferenceCount() == 0 : !SimulatorExists();
}

void
Probe::Insert(const Event& ev)
{
    m_inner->Insert(ev);
    m_stops.Inserted(ev);
    ++m_pending;
    if (m_simulator == nullptr && ev.impl == t_lastPop.impl && ev.key.m_ts == t_lastPop.key.m_ts)
    {
        // Sums wrap, so any tally can take the pop back.
        __atomic_fetch_sub(&m_evidence.beside[0].executed, 1, __ATOMIC_RELAXED);
        t_lastPop = {};
    }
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
    const Event next = m_inner->RemoveNext();
    m_stops.Left(next);
    --m_pending;
    if (!m_hasPlace)
    {
        TakePlace();
    }
    if (!IsDraining() && !m_isForeign)
    {
        Count(next);
    }
    return next;
}

void
Probe::Remove(const Event& ev)
{
    m_inner->Remove(ev);
    m_stops.Left(ev);
    --m_pending;
}

void
Probe::TakePlace()
{
    const std::lock_guard lock(EvidenceMutex());
    m_hasPlace = true;
    if (std::exchange(g_figuresTaken, true))
    {
        m_tally = &m_evidence.beside[g_talliesGiven++ % m_evidence.beside.size()];
    }
}

void
Probe::Count(const Event& ev)
{
    if (m_tally == nullptr)
    {
        m_evidence.now = ev.key.m_ts;
        m_evidence.pending = m_pending;
        ++m_evidence.executed;
    }
    else
    {
        __atomic_store_n(&m_tally->now, ev.key.m_ts, __ATOMIC_RELAXED);
        __atomic_fetch_add(&m_tally->executed, 1, __ATOMIC_RELAXED);
    }
    if (m_simulator == nullptr)
    {
        t_lastPop = ev;
    }
    if (m_executed++ % EVENTS_PER_READING == 0 || m_stops.HasNews())
    {
        TakeReading();
    }
}

void
Probe::TakeReading()
{
    const std::lock_guard lock(EvidenceMutex());
    if (m_tally != nullptr)
    {
        __atomic_fetch_add(&m_tally->pending,
                           m_pending - std::exchange(m_pendingInTally, m_pending),
                           __ATOMIC_RELAXED);
    }
    // Under a parallel engine, only one of the queues holds it.
    if (const uint64_t stop = m_stops.Earliest(); stop != 0 || IsOnlyQueue())
    {
        m_evidence.stopAt = stop;
    }
    if (m_executed > 1)
    {
        m_evidence.runSeconds += SecondsSince(g_lastReading);
    }
    else if (m_tally == nullptr)
    {
        m_evidence.stepsPerSecond = StepsPerSecond();
        Stall(m_evidence.simulations, m_evidence.executed == 1 ? LONG_STALL : 0ms);
    }
    g_lastReading = Clock::now();
}

} // namespace ns3::fastcalendar
