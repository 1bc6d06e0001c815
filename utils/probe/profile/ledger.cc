// SPDX-License-Identifier: GPL-2.0-only

#include "ledger.h"

#include "../resident.h"

#include <ctime>
#include <pthread.h>
#include <utility>

namespace ns3::fastcalendar
{
namespace
{

constexpr size_t POINTS_PER_STAGE = TIMELINE_POINTS / STAGES;
/// About 10 ms. Reading the memory and flushing the trace more often would slow a short run.
constexpr uint64_t TICKS_BETWEEN_SLOW_POINTS = 30'000'000;

/// The probe is loaded just before the program's main.
const uint64_t LOADED_AT = Ticks();

/// Keeps the first item, the third, and so on, in the first half of the array.
template <typename Array>
void
KeepEverySecond(Array& items)
{
    for (size_t i = 0; 2 * i < items.size(); ++i)
    {
        items[i] = items[2 * i];
    }
}

} // namespace

Ledger&
Ledger::Get()
{
    // Never destroyed: a program may simulate from a static destructor.
    static Ledger* const ledger = new Ledger;
    return *ledger;
}

Ledger::Ledger()
    : recorder(profile)
{
    // An early simulator gets its scheduler before this file's constants are set.
    profile.startedAt = LOADED_AT != 0 ? LOADED_AT : Ticks();
    profile.types.count = 1;
    std::string_view("other types").copy(profile.types.items[0].identity.type.data(), SIZE_MAX);
    pthread_atfork(
        [] {
            Get().m_mutex.lock();
            Get().m_file.BeforeFork();
        },
        [] { Get().m_mutex.unlock(); }, [] { Get().InChild(); });
    std::atexit([] { Get().AtExit(); });
}

void
Ledger::AddQueue(const void* queue)
{
    m_queues.insert(queue);
    m_eventsAtNewQueue = profile.work.events;
    if (m_queues.size() == 1)
    {
        m_newSimulation = true;
        m_nextPoint = 0;
    }
    recorder->LetGo();
}

void
Ledger::DropQueue(const void* queue)
{
    recorder->LetGo();
    m_queues.erase(queue);
    if (m_queues.empty())
    {
        profile.ended = true;
        profile.chain = {};
        recorder->Flush();
    }
}

/// Points are evenly spaced in the time spent in events, so the slow parts get the most.
void
Ledger::AddPoint()
{
    auto& timeline = profile.timeline;
    const uint64_t now = Ticks();
    if (std::exchange(m_newSimulation, false))
    {
        ++profile.simulations;
        profile.ended = false;
        profile.now = 0;
        timeline.count = 0;
        m_pointSpacing = 0;
        m_nextSlowPoint = 0;
    }
    if (!std::exchange(m_published, true))
    {
        m_file.Publish();
    }
    if (now >= m_nextSlowPoint)
    {
        m_nextSlowPoint = now + TICKS_BETWEEN_SLOW_POINTS;
        m_residentBytes = ResidentBytes(getpid());
        ReadCpuTime();
        // So a run of few events that is then killed still leaves its trace.
        recorder->Flush();
    }
    if (timeline.IsFull())
    {
        ThinTimeline();
    }
    for (size_t i = 0; timeline.count % POINTS_PER_STAGE == 0 && i < profile.types.count; ++i)
    {
        EventTypeProfile& type = profile.types.items[i];
        type.stages[timeline.count / POINTS_PER_STAGE] = type.work;
    }
    timeline.Add({profile.now, profile.pending, m_residentBytes, profile.work});
    m_nextPoint = profile.work.ticks + m_pointSpacing + 1;
}

void
Ledger::ThinTimeline()
{
    auto& timeline = profile.timeline;
    KeepEverySecond(timeline.items);
    timeline.count /= 2;
    for (size_t i = 0; i < profile.types.count; ++i)
    {
        KeepEverySecond(profile.types.items[i].stages);
    }
    m_pointSpacing = (profile.work.ticks - timeline.items[0].work.ticks) / timeline.count;
}

uint32_t
Ledger::AddType(const Callee& callee)
{
    const int programsError = errno;
    uint32_t number = 0;
    if (m_file.MakeRoomForType())
    {
        number = static_cast<uint32_t>(profile.types.count);
        EventTypeProfile type{};
        type.identity = Identify(callee);
        profile.types.Add(type);
    }
    errno = programsError;
    return number;
}

void
Ledger::ReadCpuTime()
{
    profile.cpuSeconds = m_parentsCpuSeconds + static_cast<double>(std::clock()) / CLOCKS_PER_SEC;
}

/// The child's profile goes on from its parent's, so it covers the warm-up too. Its trace is new.
void
Ledger::InChild()
{
    m_file.InChild();
    m_parentsCpuSeconds = profile.cpuSeconds;
    m_published = false;
    m_nextPoint = 0;
    m_nextSlowPoint = 0;
    recorder.emplace(profile);
    m_mutex.unlock();
}

/// For programs that do not call Simulator::Destroy.
void
Ledger::AtExit()
{
    // A signal handler may call exit in the middle of our own work.
    if (const std::unique_lock lock(m_mutex, std::try_to_lock); lock && m_published)
    {
        recorder->Flush();
        ReadCpuTime();
        profile.exitedAt = Ticks();
    }
}

} // namespace ns3::fastcalendar
