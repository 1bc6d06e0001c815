// SPDX-License-Identifier: GPL-2.0-only

#ifndef FAST_CALENDAR_BURST_DETECTOR_H
#define FAST_CALENDAR_BURST_DETECTOR_H

#include <algorithm>
#include <cstdint>

namespace ns3
{
namespace fastcalendar
{

/// Notices many inserts with no pop between them, such as a radio's broadcast. Those are cheaper
/// to append to a bucket and sort once than to put in the front one by one. Time here is a count
/// of pops.
class BurstDetector
{
  public:
    /// Call at each slow insert into the front. Returns true if the front should be spilled.
    bool IsBurst(uint64_t pops)
    {
        m_length = m_latest == pops ? m_length + 1 : 1;
        m_latest = pops;
        return m_length >= SHORTEST_BURST && pops >= m_paidAt;
    }

    void NoteSpill(uint64_t events)
    {
        m_spilled += events;
    }

    /// Spilled events are being sorted again. No burst counts until as many pops have paid for it.
    void NoteRefill(uint64_t pops)
    {
        m_paidAt = std::max(m_paidAt, pops + m_spilled);
        m_spilled = 0;
    }

  private:
    /// An ordinary event often schedules two others.
    static constexpr uint64_t SHORTEST_BURST = 3;

    uint64_t m_length = 0;
    uint64_t m_latest = 0;
    uint64_t m_spilled = 0;
    uint64_t m_paidAt = 0;
};

} // namespace fastcalendar
} // namespace ns3

#endif
