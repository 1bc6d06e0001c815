// SPDX-License-Identifier: GPL-2.0-only

#include "hold.h"

#include "ns3/simulator.h"

namespace ns3::fastcalendar
{
namespace
{

/// The steps of a plan, through the Scheduler interface. Each returns false when time is up.
class Driver
{
  public:
    Driver(const HoldPlan& plan, const SchedulerMaker& make, Meter& meter)
        : m_plan(plan),
          m_owner(make()),
          m_meter(meter)
    {
        // The process is about to end, and taking a large queue apart could outlast the run.
        m_owner->Ref();
    }

    bool Fill()
    {
        return InBatches(m_plan.fill.size(), [this](uint64_t first, uint64_t count) {
            Scheduler& queue = *m_owner;
            const uint64_t* const times = &m_plan.fill[first];
            const uint64_t now = m_now;
            const uint32_t uid = m_uid;
            for (uint32_t i = 0; i < count; ++i)
            {
                queue.Insert({nullptr, {now + times[i], uid + i, uid + i}});
            }
            m_uid += static_cast<uint32_t>(count);
            return m_meter.Count(count, m_checksum);
        });
    }

    bool Hold(uint64_t steps)
    {
        return InBatches(steps, [this](uint64_t, uint64_t count) {
            Scheduler& queue = *m_owner;
            const uint64_t* const delays = NextDelays();
            const bool peek = m_plan.peek;
            uint64_t checksum = m_checksum;
            const uint32_t uid = m_uid;
            for (uint32_t i = 0; i < count; ++i)
            {
                checksum += peek ? queue.PeekNext().key.m_uid : 0;
                const Scheduler::Event next = queue.RemoveNext();
                checksum = Meter::Mix(checksum, next.key.m_uid);
                queue.Insert({nullptr, {next.key.m_ts + delays[i], uid + i, 0}});
            }
            m_uid += static_cast<uint32_t>(count);
            return m_meter.Count(2 * count, m_checksum = checksum);
        });
    }

    bool Drain()
    {
        return InBatches(m_plan.fill.size(), [this](uint64_t, uint64_t count) {
            Scheduler& queue = *m_owner;
            uint64_t checksum = m_checksum;
            uint64_t now = 0;
            for (uint32_t i = 0; i < count; ++i)
            {
                const Scheduler::Event next = queue.RemoveNext();
                checksum = Meter::Mix(checksum, next.key.m_uid);
                now = next.key.m_ts;
            }
            m_now = now;
            return m_meter.Count(count, m_checksum = checksum);
        });
    }

  private:
    const uint64_t* NextDelays()
    {
        return &m_plan.delays[m_batches++ * Meter::BATCH % m_plan.delays.size()];
    }

    const HoldPlan& m_plan;
    const Ptr<Scheduler> m_owner;
    Meter& m_meter;
    uint64_t m_now = 0;
    uint64_t m_checksum = 0;
    uint64_t m_batches = 0;
    uint32_t m_uid = 0;
};

/// The steps of a plan, as events that schedule their successors.
class Simulation
{
  public:
    Simulation(const HoldPlan& plan, Meter& meter)
        : m_plan(plan),
          m_meter(meter)
    {
    }

    bool Fill()
    {
        return InBatches(m_plan.fill.size(), [this](uint64_t first, uint64_t count) {
            for (uint64_t i = first; i < first + count; ++i)
            {
                Simulator::Schedule(TimeStep(m_plan.fill[i]), &Simulation::Fire, this, m_id++);
            }
            return m_meter.Count(count, m_checksum);
        });
    }

    bool Hold(uint64_t steps)
    {
        return Execute(steps, true);
    }

    bool Drain()
    {
        return Execute(m_plan.fill.size(), false);
    }

  private:
    bool Execute(uint64_t steps, bool holding)
    {
        m_holding = holding;
        return InBatches(steps, [this](uint64_t, uint64_t count) {
            m_left = count;
            Simulator::Run();
            return m_meter.Count(m_holding ? 2 * count : count, m_checksum);
        });
    }

    void Fire(uint32_t id)
    {
        m_checksum = Meter::Mix(m_checksum, id);
        if (m_holding)
        {
            Simulator::Schedule(TimeStep(m_plan.delays[m_delay]), &Simulation::Fire, this, m_id++);
            m_delay = m_delay + 1 < m_plan.delays.size() ? m_delay + 1 : 0;
        }
        if (--m_left == 0)
        {
            Simulator::Stop();
        }
    }

    const HoldPlan& m_plan;
    Meter& m_meter;
    uint64_t m_checksum = 0;
    uint64_t m_left = 0;
    size_t m_delay = 0;
    uint32_t m_id = 0;
    bool m_holding = false;
};

class Hold : public Workload
{
  public:
    explicit Hold(HoldPlan plan)
        : m_plan(std::move(plan))
    {
        peakPending = m_plan.fill.size();
        peeks = m_plan.peek;
        suitsSimulator = !peeks;
    }

    bool Run(const SchedulerMaker& make, Meter& meter) const override
    {
        return Follow(Driver(m_plan, make, meter), meter);
    }

    bool RunInSimulator(Meter& meter) const override
    {
        // Until its first run, ns-3 keeps every Time in a set.
        Simulator::Run();
        return Follow(Simulation(m_plan, meter), meter);
    }

  private:
    template <typename Steps>
    bool Follow(Steps steps, Meter& meter) const
    {
        if (m_plan.warmUpSteps > 0 && !(steps.Fill() && steps.Hold(m_plan.warmUpSteps)))
        {
            return false;
        }
        meter.Start();
        for (uint64_t round = 0; round < m_plan.drainRounds; ++round)
        {
            if (!steps.Fill() || !steps.Drain())
            {
                return false;
            }
        }
        return m_plan.steps == 0 ||
               ((m_plan.warmUpSteps > 0 || steps.Fill()) && steps.Hold(m_plan.steps));
    }

    HoldPlan m_plan;
};

} // namespace

std::unique_ptr<Workload>
MakeHold(HoldPlan plan)
{
    return std::make_unique<Hold>(std::move(plan));
}

} // namespace ns3::fastcalendar
