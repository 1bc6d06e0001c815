// SPDX-License-Identifier: GPL-2.0-only

#ifndef FAST_CALENDAR_RANKING_H
#define FAST_CALENDAR_RANKING_H

#include "storage/entry.h"

#include <array>

namespace ns3
{
namespace fastcalendar
{

/// A few players in order of their keys. The winner seldom falls far, so it is moved step by step.
class Ranking
{
  public:
    static constexpr size_t PLAYERS = 16;

    /// Every key starts as the last there is.
    Ranking()
    {
        for (uint32_t player = 0; player <= PLAYERS; ++player)
        {
            m_ranks[player] = {nullptr, LAST_TICK, LAST_UID, player};
        }
    }

    size_t Winner() const
    {
        return m_ranks[0].context;
    }

    Key RunnerUp() const
    {
        return fastcalendar::KeyOf(m_ranks[1]);
    }

    Key KeyOf(size_t player) const
    {
        return fastcalendar::KeyOf(m_ranks[RankOf(player)]);
    }

    void Set(size_t player, const Key& key)
    {
        size_t rank = RankOf(player);
        for (; rank > 0 && Before(key, m_ranks[rank - 1]); --rank)
        {
            Store(m_ranks[rank], m_ranks[rank - 1]);
        }
        for (; Before(m_ranks[rank + 1], key); ++rank)
        {
            Store(m_ranks[rank], m_ranks[rank + 1]);
        }
        Store(m_ranks[rank], {nullptr, key.ts, key.uid, static_cast<uint32_t>(player)});
    }

  private:
    size_t RankOf(size_t player) const
    {
        size_t rank = 0;
        for (; m_ranks[rank].context != player; ++rank)
        {
        }
        return rank;
    }

    /// The context is the player. One more, which never moves, stops the search.
    std::array<Entry, PLAYERS + 1> m_ranks;
};

} // namespace fastcalendar
} // namespace ns3

#endif
