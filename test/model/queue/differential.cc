// SPDX-License-Identifier: GPL-2.0-only

#include "differential.h"

#include <array>
#include <sstream>
#include <utility>

namespace ns3::fastcalendar
{
namespace
{

constexpr unsigned COUNT_BITS = 18;
constexpr unsigned SCALE_BITS = 65;

uint32_t
ContextFor(uint64_t ts, Uid uid)
{
    return static_cast<uint32_t>(ts * 31 ^ ~uid);
}

EventImpl*
PayloadFor(Uid uid)
{
    static std::array<char, 251> targets;
    return reinterpret_cast<EventImpl*>(&targets[uid % targets.size()]);
}

class Player
{
  public:
    void Play(const Step& step, uint64_t count)
    {
        m_random.seed(step.seed);
        for (uint64_t i = 0; i < count; ++i)
        {
            const uint64_t offset = Offset(step, i, count);
            const auto action = static_cast<Step::Action>(step.action % Step::ACTIONS);
            if (!queue.Empty())
            {
                TakeOut(action, Timestamp(step, offset));
            }
            if (action == Step::HOLD_AND_REARM)
            {
                PutOffATimeout(step);
            }
            if (action != Step::POP && action != Step::REMOVE && action != Step::REMOVE_ABSENT)
            {
                queue.Insert(Timestamp(step, offset), NextUid(step));
            }
        }
    }

    /// Holds until the queue is in the mode. The uids' wrap is still to come afterwards.
    void Reach(Mode mode)
    {
        const auto shape =
            static_cast<uint8_t>(mode == Mode::LISTS ? Step::FEW_DELAYS : Step::UNIFORM);
        const Step load{Step::HOLD, 0, shape, 20, 2, 0};
        const Uid risingUid = std::exchange(m_risingUid, LAST_UID - 100000);
        Play({Step::INSERT, 0, load.shape, load.scaleBits, load.uids, 0},
             mode == Mode::WHEEL ? 24 : 4200);
        for (int round = 0; round == 0 || queue.GetMode() != mode; ++round)
        {
            Require(round < 8, "a suitable load brings the queue into its mode");
            Play(load, 4200);
        }
        m_risingUid = risingUid;
    }

    Differential queue;

  private:
    void TakeOut(Step::Action action, uint64_t near)
    {
        if (action == Step::PEEK_THEN_HOLD)
        {
            queue.Peek();
        }
        if (action == Step::HOLD || action == Step::HOLD_AND_REARM || action == Step::POP ||
            (action == Step::PEEK_THEN_HOLD && m_random() % 2 == 0))
        {
            m_now = queue.Pop();
        }
        if (action == Step::REMOVE || action == Step::REARM)
        {
            queue.RemoveNear(near ^ (m_random() % 256));
        }
        if (action == Step::REMOVE_ABSENT)
        {
            queue.RemoveAbsent({near, static_cast<Uid>(m_random())});
        }
    }

    /// Timeouts lie beyond the step's delays, as TCP's do.
    void PutOffATimeout(const Step& step)
    {
        const uint64_t span = LowMask(step.scaleBits % SCALE_BITS);
        const uint64_t soonest = SaturatingAdd(m_now, SaturatingAdd(span, span));
        if (!queue.Empty())
        {
            queue.RemoveNear(soonest);
        }
        queue.Insert(SaturatingAdd(soonest, span), NextUid(step));
    }

    uint64_t Offset(const Step& step, uint64_t index, uint64_t count)
    {
        const unsigned bits = step.scaleBits % SCALE_BITS;
        const uint64_t span = LowMask(bits);
        switch (step.shape % Step::SHAPES)
        {
        case Step::LOG_UNIFORM: {
            const uint64_t mask = LowMask(m_random() % (bits + 1));
            return m_random() & mask;
        }
        case Step::CONSTANT:
            return span;
        case Step::ASCENDING:
            return span / count * index;
        case Step::DESCENDING:
            return span / count * (count - index);
        case Step::CLUSTERS: {
            const uint64_t centre = span / 4 * (m_random() % 4);
            return centre + m_random() % 3;
        }
        case Step::FEW_DELAYS:
            return span / 4 * (m_random() % 5);
        default:
            return m_random() & span;
        }
    }

    uint64_t Timestamp(const Step& step, uint64_t offset) const
    {
        switch (step.shape % Step::SHAPES)
        {
        case Step::EARLIER:
            return m_now - offset;
        case Step::AT_THE_TOP:
            return LAST_TICK - offset;
        default:
            return SaturatingAdd(m_now, offset);
        }
    }

    /// Mostly rising, as in ns-3. The count starts just below its wrap.
    Uid NextUid(const Step& step)
    {
        switch (step.uids % 8)
        {
        case 0:
            return static_cast<Uid>(m_random());
        case 1:
            return --m_fallingUid;
        default:
            return ++m_risingUid;
        }
    }

    std::mt19937_64 m_random;
    uint64_t m_now = 0;
    Uid m_risingUid = LAST_UID - 500;
    Uid m_fallingUid = 0;
};

} // namespace

void
Differential::Insert(uint64_t ts, Uid uid)
{
    if (m_model.emplace(ts, uid).second)
    {
        m_queue.Insert({PayloadFor(uid), {ts, uid, ContextFor(ts, uid)}});
    }
}

void
Differential::Insert(uint64_t ts)
{
    Insert(ts, m_nextUid++);
}

void
Differential::Peek()
{
    Expect(m_queue.Peek());
}

uint64_t
Differential::Pop()
{
    const Entry next = ToEntry(m_queue.Pop());
    Expect(next);
    m_model.erase(m_model.begin());
    return next.ts;
}

void
Differential::RemoveNear(uint64_t ts)
{
    auto victim = m_model.lower_bound({ts, static_cast<Uid>(ts * 0x9E3779B97F4A7C15)});
    victim = victim == m_model.end() ? std::prev(victim) : victim;
    Require(m_queue.Remove({victim->first, victim->second}), "a queued event can be removed");
    m_model.erase(victim);
}

void
Differential::RemoveAbsent(const Key& key)
{
    Require(m_model.count({key.ts, key.uid}) > 0 || !m_queue.Remove(key),
            "an absent event cannot be removed");
}

void
Differential::Drain()
{
    while (!Empty())
    {
        Pop();
    }
    Check();
}

void
Differential::Check() const
{
    Require(m_queue.Size() == m_model.size(), "the size is the model's");
    m_queue.CheckInvariants();
}

void
Differential::Expect(const Entry& actual) const
{
    const auto [ts, uid] = *m_model.begin();
    if (actual.ts != ts || actual.uid != uid)
    {
        throw std::logic_error("expected (" + std::to_string(ts) + ", " + std::to_string(uid) +
                               ") but got (" + std::to_string(actual.ts) + ", " +
                               std::to_string(actual.uid) + ")");
    }
    Require(actual.payload == PayloadFor(uid) && actual.context == ContextFor(ts, uid),
            "an event keeps its payload and context");
}

std::string
Step::Describe() const
{
    static const std::array<const char*, ACTIONS> actions{
        "insert", "hold",  "peek then hold", "pop",
        "remove", "rearm", "remove absent",  "hold and rearm"};
    static const std::array<const char*, SHAPES> shapes{"uniform",   "log-uniform", "constant",
                                                        "ascending", "descending",  "clusters",
                                                        "earlier",   "at the top",  "few delays"};
    std::ostringstream words;
    words << actions[action % ACTIONS] << " 2^" << countBits % COUNT_BITS << ", "
          << shapes[shape % SHAPES] << " over 2^" << scaleBits % SCALE_BITS << ", uid mode "
          << uids % 8 << ", seed " << unsigned{seed};
    return words.str();
}

FastCalendarStatistics
Play(std::optional<Mode> start, const std::vector<Step>& steps, uint64_t mostCalls)
{
    Player player;
    if (start)
    {
        player.Reach(*start);
    }
    for (const Step& step : steps)
    {
        const uint64_t count =
            std::min((uint64_t{1} << step.countBits % COUNT_BITS) + step.seed % 3, mostCalls);
        mostCalls -= count;
        if (count > 0)
        {
            player.Play(step, count);
            player.queue.Check();
        }
    }
    player.queue.Drain();
    FastCalendarStatistics statistics = player.queue.Statistics();
    Require(statistics.memoryBytes <= 16384, "an empty queue is small");
    return statistics;
}

} // namespace ns3::fastcalendar
