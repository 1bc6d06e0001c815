// SPDX-License-Identifier: GPL-2.0-only

#ifndef FAST_CALENDAR_LANE_H
#define FAST_CALENDAR_LANE_H

#include "storage/chunk-list.h"

namespace ns3
{
namespace fastcalendar
{

/// Events that arrived in order. They bypass the calendar, and are never sorted or moved.
class Lane
{
  public:
    const ChunkList& List() const
    {
        return m_list;
    }

    /// An event before this tick precedes the whole lane.
    uint64_t FirstTick() const
    {
        return m_list.Empty() ? LAST_TICK : m_list.First().ts;
    }

    bool TryAppend(const Entry& entry, ChunkPool& pool)
    {
        if (!m_list.Empty() && Before(entry, m_list.Last()))
        {
            ++m_refusals;
            return false;
        }
        m_list.Append(entry, pool);
        return true;
    }

    /// A few late events, such as the one that stops the simulation, are keeping all others out.
    bool IsBlocked() const
    {
        return m_refusals >= PATIENCE && m_list.Size() <= FEW_EVENTS;
    }

    void DropFirst(ChunkPool& pool)
    {
        m_list.DropFirst(pool);
    }

    ChunkList TakeAll()
    {
        m_refusals = 0;
        return m_list.Take();
    }

  private:
    /// Random arrivals restart the lane this seldom, so that restarts cost next to nothing.
    static constexpr uint64_t PATIENCE = 256;
    /// More than the records that random arrivals set by chance.
    static constexpr size_t FEW_EVENTS = 32;

    uint64_t m_refusals = 0;
    ChunkList m_list;
};

} // namespace fastcalendar
} // namespace ns3

#endif
