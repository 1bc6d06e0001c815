// SPDX-License-Identifier: GPL-2.0-only

#include "script.h"

#include "../support/schedulers.h"

namespace ns3::fastcalendar
{
namespace
{

struct ScriptedLoad : Workload
{
    bool Run(const SchedulerMaker& make, Meter& meter) const override
    {
        Player player(make, meter);
        if (!player.Play(setUp))
        {
            return false;
        }
        meter.Start();
        const bool inTime = player.Play(timed);
        meter.Stop();
        return inTime && player.Play(drain);
    }

    std::vector<Operation> setUp;
    std::vector<Operation> timed;
    std::vector<Operation> drain;
};

} // namespace

Script::Script()
    : m_queue(FactoryFor(OURS).Create<Scheduler>())
{
}

Script::Key
Script::Insert(uint64_t ts, uint32_t tag)
{
    const Key key{ts, m_uid, tag};
    m_queue->Insert({nullptr, key});
    m_calls.push_back({ts, m_uid++, Operation::INSERT});
    m_peakPending = std::max(m_peakPending, ++m_pending);
    return key;
}

Script::Key
Script::Pop()
{
    const Key key = m_queue->RemoveNext().key;
    m_calls.push_back({key.m_ts, 0, Operation::POP});
    m_now = key.m_ts;
    --m_pending;
    return key;
}

void
Script::Remove(const Key& key)
{
    m_queue->Remove({nullptr, key});
    m_calls.push_back({key.m_ts, static_cast<uint32_t>(key.m_uid), Operation::REMOVE});
    m_removes = true;
    --m_pending;
}

void
Script::StartTiming()
{
    m_setUp.swap(m_calls);
}

std::unique_ptr<Workload>
Script::Finish()
{
    auto load = std::make_unique<ScriptedLoad>();
    load->setUp = std::move(m_setUp);
    load->timed = std::move(m_calls);
    load->drain.assign(m_pending, {0, 0, Operation::POP});
    load->peakPending = m_peakPending;
    load->removes = m_removes;
    return load;
}

} // namespace ns3::fastcalendar
