// SPDX-License-Identifier: GPL-2.0-only

#include "player.h"

namespace ns3::fastcalendar
{
namespace
{

class Replay : public Workload
{
  public:
    explicit Replay(std::filesystem::path trace)
        : m_trace(std::move(trace))
    {
        TraceReader reader(m_trace);
        Scheduler::EventKey latest{};
        for (std::vector<Operation> block; reader.Read(block);)
        {
            for (const Operation& operation : block)
            {
                peeks |= operation.kind == Operation::PEEK;
                removes |= operation.kind == Operation::REMOVE;
                goesBack |= operation.kind == Operation::INSERT &&
                            (operation.ts < latest.m_ts || operation.uid < latest.m_uid);
                latest.m_ts = operation.kind == Operation::POP ? operation.ts : latest.m_ts;
                latest.m_uid = operation.kind == Operation::INSERT ? operation.uid : latest.m_uid;
                latest = operation.kind == Operation::RESTART ? Scheduler::EventKey{} : latest;
            }
        }
        peakPending = reader.PeakPending();
        if (peakPending == 0)
        {
            throw std::runtime_error(m_trace.string() + " holds no events");
        }
    }

    bool Run(const SchedulerMaker& make, Meter& meter) const override
    {
        TraceReader reader(m_trace);
        Player player(make, meter);
        bool inTime = true;
        for (std::vector<Operation> block; inTime && reader.Read(block);)
        {
            meter.Start();
            inTime = player.Play(block);
            meter.Stop();
        }
        return inTime;
    }

  private:
    std::filesystem::path m_trace;
};

} // namespace

std::unique_ptr<Workload>
MakeReplay(const std::filesystem::path& trace)
{
    return std::make_unique<Replay>(trace);
}

} // namespace ns3::fastcalendar
