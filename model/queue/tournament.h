// SPDX-License-Identifier: GPL-2.0-only

#ifndef FAST_CALENDAR_TOURNAMENT_H
#define FAST_CALENDAR_TOURNAMENT_H

#include "storage/entry.h"

#include <array>

namespace ns3
{
namespace fastcalendar
{

/// The earliest and the second earliest of a few keys. Each node of a binary tree holds the earlier
/// of its children, so a change replays one path, without a branch that depends on the keys.
class Tournament
{
  public:
    static constexpr size_t PLAYERS = 16;

    /// Every key starts as the last there is.
    Tournament()
    {
        m_nodes.fill({LAST_TICK, LAST_UID, 0});
    }

    size_t Winner() const
    {
        return m_nodes[1].player;
    }

    /// The earliest key but for the winner's.
    const Key& RunnerUp() const
    {
        return m_runnerUp;
    }

    Key KeyOf(size_t player) const
    {
        return {m_nodes[PLAYERS + player].ts, m_nodes[PLAYERS + player].uid};
    }

    void Set(size_t player, const Key& key)
    {
        Node best{key.ts, key.uid, static_cast<uint32_t>(player)};
        size_t node = PLAYERS + player;
        for (size_t players = PLAYERS; players > 1; players /= 2, node /= 2)
        {
            m_nodes[node] = best;
            const Node rival = m_nodes[node ^ 1];
            const bool loses = Before(rival, best);
            best.ts = Select(loses, rival.ts, best.ts);
            best.uid = static_cast<Uid>(Select(loses, rival.uid, best.uid));
            best.player = static_cast<uint32_t>(Select(loses, rival.player, best.player));
        }
        m_nodes[1] = best;

        // The runner-up lost to the winner somewhere on the winner's path.
        node = PLAYERS + best.player;
        Key second{m_nodes[node ^ 1].ts, m_nodes[node ^ 1].uid};
        for (size_t players = PLAYERS / 2; players > 1; players /= 2)
        {
            node /= 2;
            second = Earlier(second, {m_nodes[node ^ 1].ts, m_nodes[node ^ 1].uid});
        }
        m_runnerUp = second;
    }

  private:
    struct Node
    {
        uint64_t ts;
        Uid uid;
        uint32_t player;
    };

    Key m_runnerUp = LastKeyAt(LAST_TICK);
    std::array<Node, 2 * PLAYERS> m_nodes;
};

} // namespace fastcalendar
} // namespace ns3

#endif
