// SPDX-License-Identifier: GPL-2.0-only

#include "../../../probe/trace/trace.h"
#include "workload.h"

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
        Ptr<Scheduler> queue = make();
        uint64_t checksum = 0;
        bool inTime = true;
        for (std::vector<Operation> block; inTime && reader.Read(block);)
        {
            meter.Start();
            inTime = InBatches(block.size(), [&](uint64_t first, uint64_t count) {
                const size_t calls = Apply(&block[first], count, make, queue, checksum);
                return meter.Count(calls, checksum);
            });
            meter.Stop();
        }
        queue->Ref();
        return inTime;
    }

  private:
    /// Returns the number of inserts, pops and removals.
    static size_t Apply(const Operation* operation, size_t count, const SchedulerMaker& make,
                        Ptr<Scheduler>& owner, uint64_t& total)
    {
        Scheduler* queue = PeekPointer(owner);
        uint64_t checksum = total;
        for (const Operation* const end = operation + count; operation != end; ++operation)
        {
            if (operation->kind == Operation::INSERT)
            {
                queue->Insert({nullptr, {operation->ts, operation->uid, 0}});
            }
            else if (operation->kind == Operation::POP)
            {
                checksum = Meter::Mix(checksum, queue->RemoveNext().key.m_uid);
            }
            else if (operation->kind == Operation::REMOVE)
            {
                queue->Remove({nullptr, {operation->ts, operation->uid, 0}});
            }
            else if (operation->kind == Operation::PEEK)
            {
                checksum += queue->PeekNext().key.m_uid;
                --count;
            }
            else
            {
                queue = PeekPointer(owner = make());
                --count;
            }
        }
        total = checksum;
        return count;
    }

    std::filesystem::path m_trace;
};

} // namespace

std::unique_ptr<Workload>
MakeReplay(const std::filesystem::path& trace)
{
    return std::make_unique<Replay>(trace);
}

} // namespace ns3::fastcalendar
