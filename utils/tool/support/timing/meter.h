// SPDX-License-Identifier: GPL-2.0-only

#ifndef FAST_CALENDAR_METER_H
#define FAST_CALENDAR_METER_H

#include "../stopwatch.h"

#include <algorithm>
#include <array>
#include <cstdint>
#include <ctime>

namespace ns3::fastcalendar
{

/// What one run of one load measured. A copy of the process fills it in, through shared memory.
struct Measurement
{
    /// A checksum is kept after 1, 2, 4... batches, so a run that is cut off can be checked too.
    static constexpr size_t CHECKPOINTS = 64;

    double cpuSeconds;
    uint64_t calls; ///< Timed inserts, pops and removals: two to an event.
    bool complete;
    bool outOfMemory;
    double longestCallSeconds;
    uint64_t otherBytes; ///< Resident, and not the queue's.
    size_t checkpoints;
    std::array<uint64_t, CHECKPOINTS> checksums;
    uint64_t finalChecksum;

    double NanosecondsPerEvent() const
    {
        return 2e9 * cpuSeconds / static_cast<double>(calls);
    }
};

/// Times the parts of a load that count, keeps the checksums, and enforces the time limit.
class Meter
{
  public:
    /// Calls between looks at the clock: its cost vanishes, and a collapse is still seen soon.
    static constexpr size_t BATCH = 512;

    Meter(Measurement& result, double limitSeconds)
        : m_result(result),
          m_limitSeconds(limitSeconds)
    {
    }

    static uint64_t Mix(uint64_t checksum, uint64_t uid)
    {
        return checksum * 0x9E3779B97F4A7C15 + uid;
    }

    void Start()
    {
        m_timing = true;
        m_startedAt = CpuSeconds();
        m_wall = Stopwatch();
    }

    void Stop()
    {
        if (m_timing)
        {
            m_result.cpuSeconds += CpuSeconds() - m_startedAt;
            m_timing = false;
        }
    }

    /// Call after each batch. Returns false when time is up; setting up has a limit of its own.
    bool Count(size_t calls, uint64_t checksum)
    {
        m_result.calls += m_timing ? calls : 0;
        m_result.finalChecksum = checksum;
        if (++m_batches >> m_result.checkpoints != 0)
        {
            m_result.checksums[m_result.checkpoints++] = checksum;
        }
        m_callsSinceLook += calls;
        if (m_callsSinceLook < BATCH)
        {
            return true;
        }
        m_callsSinceLook = 0;
        return m_result.cpuSeconds + m_wall.Seconds() < m_limitSeconds;
    }

  private:
    static double CpuSeconds()
    {
        timespec now{};
        clock_gettime(CLOCK_THREAD_CPUTIME_ID, &now);
        return static_cast<double>(now.tv_sec) + static_cast<double>(now.tv_nsec) * 1e-9;
    }

    Measurement& m_result;
    double m_limitSeconds;
    Stopwatch m_wall;
    double m_startedAt = 0;
    bool m_timing = false;
    uint64_t m_batches = 0;
    size_t m_callsSinceLook = 0;
};

/// Calls `batch(first, count)` for `total` steps, or until the meter says stop.
template <typename Batch>
bool
InBatches(uint64_t total, Batch batch)
{
    for (uint64_t first = 0; first < total; first += Meter::BATCH)
    {
        if (!batch(first, std::min<uint64_t>(Meter::BATCH, total - first)))
        {
            return false;
        }
    }
    return true;
}

} // namespace ns3::fastcalendar

#endif
