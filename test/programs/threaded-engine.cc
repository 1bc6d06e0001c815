// SPDX-License-Identifier: GPL-2.0-only

// A small parallel engine that treats its schedulers as Unison's does, and a model to run on it.
// It prints the number of events, and a checksum of their order in each partition.

#include "ns3/command-line.h"
#include "ns3/default-simulator-impl.h"
#include "ns3/scheduler.h"
#include "ns3/simulator.h"

#include <array>
#include <iostream>
#include <thread>
#include <utility>

using namespace ns3;

namespace
{

constexpr uint32_t PARTITIONS = 6;
constexpr uint32_t THREADS = 3;
/// The length of a round, and so the least delay from one partition to another.
constexpr uint64_t LOOKAHEAD = 100000;
constexpr uint64_t END = 40 * LOOKAHEAD;

struct Partition
{
    Ptr<Scheduler> events;
    std::vector<Scheduler::Event> outbox;
    Scheduler::EventKey now{};
    uint32_t nextUid = EventId::UID::VALID;
    uint64_t executed = 0;

    EventId Insert(Scheduler::Event ev)
    {
        ev.key.m_uid = nextUid++;
        events->Insert(ev);
        return {ev.impl, ev.key.m_ts, ev.key.m_context, ev.key.m_uid};
    }

    void Invoke(const Scheduler::Event& ev);
};

/// The last holds what is scheduled before the run.
std::array<Partition, PARTITIONS + 1> g_partitions;
thread_local Partition* t_current = &g_partitions.back();

void
Partition::Invoke(const Scheduler::Event& ev)
{
    Partition* const outer = std::exchange(t_current, this);
    now = ev.key;
    ++executed;
    ev.impl->Invoke();
    ev.impl->Unref();
    t_current = outer;
}

/// A context is the number of a partition. The base class only supplies what the model never calls.
class ThreadedEngine : public DefaultSimulatorImpl
{
  public:
    static TypeId GetTypeId()
    {
        static const TypeId tid = TypeId("ns3::ThreadedEngine").SetParent<SimulatorImpl>();
        return tid;
    }

    void SetScheduler(ObjectFactory factory) override
    {
        m_factory = factory;
        t_current->events = MoveToNewScheduler(t_current->events);
    }

    EventId Schedule(const Time& delay, EventImpl* impl) override
    {
        return t_current->Insert(EventAfter(delay, GetContext(), impl));
    }

    void ScheduleWithContext(uint32_t context, const Time& delay, EventImpl* impl) override
    {
        if (m_running)
        {
            t_current->outbox.push_back(EventAfter(delay, context, impl));
        }
        else
        {
            t_current->Insert(EventAfter(delay, context, impl));
        }
    }

    void Remove(const EventId& id) override
    {
        t_current->events->Remove({id.PeekEventImpl(), {id.GetTs(), id.GetUid(), id.GetContext()}});
        id.PeekEventImpl()->Unref();
    }

    Time Now() const override
    {
        return TimeStep(t_current->now.m_ts);
    }

    uint32_t GetContext() const override
    {
        return t_current->now.m_context;
    }

    /// Takes no lock, so a call during a round is a race.
    uint64_t GetEventCount() const override
    {
        uint64_t count = 0;
        for (const Partition& partition : g_partitions)
        {
            count += partition.executed;
        }
        return count;
    }

    void Run() override
    {
        m_running = true;
        ShareOutEvents();
        for (uint64_t round = 1; round * LOOKAHEAD <= END; ++round)
        {
            DeliverMessages();
            std::vector<std::thread> threads;
            for (uint32_t thread = 0; thread < THREADS; ++thread)
            {
                threads.emplace_back(RunUntil, round * LOOKAHEAD, thread);
            }
            for (std::thread& thread : threads)
            {
                thread.join();
            }
        }
        DeliverMessages();
    }

    void Destroy() override
    {
        for (Partition& partition : g_partitions)
        {
            while (partition.events && !partition.events->IsEmpty())
            {
                partition.events->RemoveNext().impl->Unref();
            }
            partition.events = nullptr;
        }
    }

  private:
    void DoDispose() override
    {
    }

    static Scheduler::Event EventAfter(const Time& delay, uint32_t context, EventImpl* impl)
    {
        return {impl, {t_current->now.m_ts + delay.GetTimeStep(), 0, context}};
    }

    Ptr<Scheduler> MoveToNewScheduler(const Ptr<Scheduler>& old) const
    {
        const Ptr<Scheduler> made = m_factory.Create<Scheduler>();
        while (old && !old->IsEmpty())
        {
            made->Insert(old->RemoveNext());
        }
        return made;
    }

    /// Most of these pops are no executed events: only those of time zero run at once.
    void ShareOutEvents() const
    {
        for (uint32_t number = 0; number < PARTITIONS; ++number)
        {
            g_partitions[number].events = m_factory.Create<Scheduler>();
        }
        for (const auto waiting = MoveToNewScheduler(t_current->events); !waiting->IsEmpty();)
        {
            const Scheduler::Event ev = waiting->RemoveNext();
            if (ev.key.m_ts == 0)
            {
                g_partitions[ev.key.m_context].Invoke(ev);
            }
            else
            {
                g_partitions[ev.key.m_context].Insert(ev);
            }
        }
    }

    static void DeliverMessages()
    {
        for (Partition& sender : g_partitions)
        {
            for (const Scheduler::Event& ev : std::exchange(sender.outbox, {}))
            {
                g_partitions[ev.key.m_context].Insert(ev);
            }
        }
    }

    static void RunUntil(uint64_t end, uint32_t thread)
    {
        for (uint32_t number = thread; number < PARTITIONS; number += THREADS)
        {
            Partition& partition = g_partitions[number];
            while (!partition.events->IsEmpty() && partition.events->PeekNext().key.m_ts < end)
            {
                partition.Invoke(partition.events->RemoveNext());
            }
        }
    }

    ObjectFactory m_factory;
    bool m_running = false;
};

std::array<uint64_t, PARTITIONS> g_checksums;

void
Nothing()
{
}

/// Each hop depends on all earlier ones of its partition, so any change of order shows.
void
Hop(uint64_t token)
{
    uint64_t& checksum = g_checksums[Simulator::GetContext()];
    checksum = (checksum + token) * 0x9E3779B97F4A7C15;
    const uint64_t draw = checksum >> 32;
    // Round delays make ties.
    const uint64_t delay = draw % 100 * 1000;
    if (draw % 7 == 0)
    {
        Simulator::Remove(Simulator::Schedule(TimeStep(delay), &Nothing));
        Simulator::ScheduleWithContext(draw % PARTITIONS, TimeStep(LOOKAHEAD + delay), &Hop, token);
    }
    else
    {
        Simulator::Schedule(TimeStep(delay), &Hop, token);
    }
}

} // namespace

int
main(int argc, char* argv[])
{
    CommandLine().Parse(argc, argv);
    Simulator::SetImplementation(CreateObject<ThreadedEngine>());
    for (uint64_t token = 1; token <= 600; ++token)
    {
        Simulator::ScheduleWithContext(token % PARTITIONS, TimeStep(token % 5 * 1000), &Hop, token);
    }
    Simulator::Run();
    std::cout << Simulator::GetEventCount() << " events\n";
    for (const uint64_t checksum : g_checksums)
    {
        std::cout << checksum << '\n';
    }
    Simulator::Destroy();
}
