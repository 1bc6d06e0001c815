// SPDX-License-Identifier: GPL-2.0-only

#include "contest.h"

#include "../process.h"
#include "../schedulers.h"
#include "../statistics.h"
#include "yardsticks.h"

#include "ns3/simulator.h"

#include <algorithm>
#include <csignal>
#include <cstring>
#include <cxxabi.h>
#include <fstream>
#include <malloc.h>
#include <sys/mman.h>
#include <sys/resource.h>
#include <unistd.h>

namespace ns3::fastcalendar
{
namespace
{

/// Below this, the process's own pages would swamp the queue's.
constexpr uint64_t FEWEST_EVENTS_FOR_MEMORY = 500000;
/// Timing every call makes a run this much longer.
constexpr double PAUSE_PASS_SLOWDOWN = 2;
/// The machine interrupts every pass now and then, so the least of a few maxima is kept.
constexpr unsigned PAUSE_PASSES = 3;

class PauseWatch : public Scheduler
{
  public:
    PauseWatch(const Ptr<Scheduler>& inner, double& longest)
        : m_inner(inner),
          m_longest(longest)
    {
    }

    void Insert(const Event& ev) override
    {
        const Call call{m_longest};
        m_inner->Insert(ev);
    }

    bool IsEmpty() const override
    {
        return m_inner->IsEmpty();
    }

    Event PeekNext() const override
    {
        const Call call{m_longest};
        return m_inner->PeekNext();
    }

    Event RemoveNext() override
    {
        const Call call{m_longest};
        return m_inner->RemoveNext();
    }

    void Remove(const Event& ev) override
    {
        const Call call{m_longest};
        m_inner->Remove(ev);
    }

  private:
    struct Call
    {
        double& longest;
        Stopwatch watch{};

        ~Call()
        {
            longest = std::max(longest, watch.Seconds());
        }
    };

    Ptr<Scheduler> m_inner;
    double& m_longest;
};

/// A scheduler that runs out of memory ends in std::terminate, whether or not it has its say first.
void
WatchForOutOfMemory(Measurement& result)
{
    static Measurement* watched = nullptr;
    watched = &result;
    std::set_terminate([] {
        const std::type_info* const thrown = abi::__cxa_current_exception_type();
        watched->outOfMemory = thrown != nullptr && *thrown == typeid(std::bad_alloc);
        std::abort();
    });
}

/// Resident bytes of code and other files, which grow in a new process without the queue's doing.
uint64_t
FileBytes()
{
    uint64_t pages = 0;
    std::ifstream("/proc/self/statm") >> pages >> pages >> pages;
    return pages * static_cast<uint64_t>(sysconf(_SC_PAGESIZE));
}

/// A virtual machine's host takes idle memory back, and the next to touch it pays many times the
/// usual price. Which run that hits is chance, so before each we touch about what it will need.
void
WakeMemory(uint64_t pending)
{
    constexpr size_t BYTES_PER_EVENT = 64;
    constexpr size_t LEAST_BYTES = size_t{8} << 20;
    constexpr size_t MOST_BYTES = size_t{1} << 30;
    const size_t bytes = std::min(pending * BYTES_PER_EVENT + LEAST_BYTES, MOST_BYTES);
    void* const memory =
        mmap(nullptr, bytes, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    if (memory != MAP_FAILED)
    {
        madvise(memory, bytes, MADV_HUGEPAGE);
        std::memset(memory, 1, bytes);
        munmap(memory, bytes);
    }
}

struct Attempt
{
    Measurement measurement;
    Exit exit;
};

Attempt
Measure(const Workload& workload, const std::string& scheduler, const ContestRules& rules,
        bool watchPauses)
{
    void* const shared = mmap(nullptr, sizeof(Measurement), PROT_READ | PROT_WRITE,
                              MAP_SHARED | MAP_ANONYMOUS, -1, 0);
    if (shared == MAP_FAILED)
    {
        ThrowErrno("cannot map memory");
    }
    Measurement& result = *static_cast<Measurement*>(shared);
    const double limit = rules.limitSeconds * (watchPauses ? PAUSE_PASS_SLOWDOWN : 1);
    const ObjectFactory factory = FactoryFor(scheduler);
    const auto make = [&]() -> Ptr<Scheduler> {
        const Ptr<Scheduler> made = factory.Create<Scheduler>();
        return watchPauses
                   ? Ptr<Scheduler>(CreateObject<PauseWatch>(made, result.longestCallSeconds))
                   : made;
    };
    const auto run = [&]() noexcept {
        const uint64_t fileBytes = FileBytes();
        rusage usage{};
        getrusage(RUSAGE_SELF, &usage);
        result.otherBytes = static_cast<uint64_t>(usage.ru_maxrss) * 1024;
        WatchForOutOfMemory(result);
        Meter meter(result, limit);
        if (rules.throughSimulator)
        {
            Simulator::SetScheduler(factory);
        }
        result.complete =
            rules.throughSimulator ? workload.RunInSimulator(meter) : workload.Run(make, meter);
        meter.Stop();
        result.otherBytes += FileBytes() - fileBytes;
    };
    // In a copy, so that a shortage of memory cannot end the tool.
    ExecuteInCopy([&] { WakeMemory(workload.peakPending); }, 10 * limit + 10);
    // The meter cannot stop a single call that hangs.
    const Exit exit = ExecuteInCopy(run, 10 * limit + 10);
    const Attempt attempt{result, exit};
    munmap(shared, sizeof(Measurement));
    return attempt;
}

bool
Suits(const std::string& scheduler, const Workload& workload, const ContestRules& rules)
{
    return !(scheduler == BOOST_HEAP && workload.removes) &&
           !(scheduler == RADIX_HEAP &&
             (workload.removes || workload.peeks || workload.goesBack)) &&
           !(scheduler == RING && rules.throughSimulator);
}

bool
SameOrder(const Measurement& a, const Measurement& b)
{
    const size_t common = std::min(a.checkpoints, b.checkpoints);
    return std::equal(a.checksums.begin(), a.checksums.begin() + common, b.checksums.begin()) &&
           (!a.complete || !b.complete || a.finalChecksum == b.finalChecksum);
}

void
Record(Score& score, const Attempt& attempt, uint64_t pending)
{
    const Measurement& measurement = attempt.measurement;
    score.crashed = !attempt.exit.Succeeded() && !attempt.exit.cutOff;
    // Nothing but the kernel, when memory is gone, kills a run that the limit has not ended.
    score.outOfMemory =
        score.crashed && (measurement.outOfMemory || attempt.exit.Signal() == SIGKILL);
    score.cutOff = !measurement.complete && !score.crashed;
    if (attempt.exit.Succeeded() && measurement.calls > 0)
    {
        score.nanoseconds.push_back(measurement.NanosecondsPerEvent());
    }
    if (measurement.complete)
    {
        score.checksum = measurement.finalChecksum;
        if (pending >= FEWEST_EVENTS_FOR_MEMORY)
        {
            score.bytesPerEvent =
                static_cast<double>(attempt.exit.peakBytes - measurement.otherBytes) /
                static_cast<double>(pending);
        }
    }
}

void
FindLongestCall(Score& score, const Workload& workload, const ContestRules& rules)
{
    for (unsigned pass = 0; pass < (score.cutOff ? 1 : PAUSE_PASSES); ++pass)
    {
        const double longest =
            Measure(workload, score.scheduler, rules, true).measurement.longestCallSeconds;
        score.longestCallSeconds = std::min(score.longestCallSeconds.value_or(longest), longest);
    }
}

} // namespace

std::optional<double>
Score::Time() const
{
    return nanoseconds.empty() ? std::nullopt : std::optional(Median(nanoseconds));
}

std::optional<double>
Contest::LeadOver(const std::vector<std::string>& rivals) const
{
    std::optional<double> ours;
    std::optional<double> best;
    for (const Score& score : scores)
    {
        const std::optional<double> time = score.Time();
        ours = score.scheduler == OURS ? time : ours;
        if (time && std::count(rivals.begin(), rivals.end(), score.scheduler) > 0)
        {
            best = std::min(best.value_or(*time), *time);
        }
    }
    return ours && best ? std::optional(*best / *ours) : std::nullopt;
}

std::optional<Contest>
RunContest(const Load& load, const std::vector<std::string>& schedulers, const ContestRules& rules,
           const std::function<void(const std::string&)>& announce)
{
    const std::unique_ptr<Workload> workload = load.prepare();
    if (rules.throughSimulator && !workload->suitsSimulator)
    {
        return std::nullopt;
    }
    // A queue that reused pages which this process has freed would seem to need no memory.
    malloc_trim(0);
    Contest contest{load.group, load.name, workload->peakPending, {}};
    for (const std::string& scheduler : schedulers)
    {
        contest.scores.emplace_back().scheduler = scheduler;
        contest.scores.back().unsuited = !Suits(scheduler, *workload, rules);
    }

    std::optional<Measurement> first;
    for (unsigned round = 0; round < rules.repeats; ++round)
    {
        for (Score& score : contest.scores)
        {
            if (score.unsuited || score.crashed || score.cutOff)
            {
                continue;
            }
            announce(score.scheduler);
            const Attempt attempt = Measure(*workload, score.scheduler, rules, false);
            Record(score, attempt, contest.pending);
            if (score.scheduler != RING)
            {
                first = first.value_or(attempt.measurement);
                score.orderDiffers |= !SameOrder(*first, attempt.measurement);
            }
        }
    }

    for (size_t i = 0; i < std::min(load.pausesWatched, schedulers.size()); ++i)
    {
        Score& score = contest.scores[i];
        if (!rules.throughSimulator && !score.unsuited && !score.crashed)
        {
            announce(score.scheduler);
            FindLongestCall(score, *workload, rules);
        }
    }
    return contest;
}

} // namespace ns3::fastcalendar
