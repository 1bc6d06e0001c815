// SPDX-License-Identifier: GPL-2.0-only

#include "differential.h"

#include <array>
#include <sstream>

namespace ns3::fastcalendar
{
namespace
{

enum Action
{
    INSERT,
    HOLD,
    PEEK_THEN_HOLD,
    POP,
    REMOVE,
    REARM,
    REMOVE_ABSENT,
    HOLD_AND_REARM,
    ACTIONS
};

enum Shape
{
    UNIFORM,
    LOG_UNIFORM,
    CONSTANT,
    ASCENDING,
    DESCENDING,
    CLUSTERS,
    EARLIER,
    AT_THE_TOP,
    SHAPES
};

constexpr unsigned COUNT_BITS = 18;
constexpr unsigned SCALE_BITS = 65;

uint32_t
ContextFor(uint64_t ts, uint32_t uid)
{
    return static_cast<uint32_t>(ts * 31) ^ ~uid;
}

void*
PayloadFor(uint32_t uid)
{
    static std::array<char, 251> targets;
    return &targets[uid % targets.size()];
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
            const auto action = static_cast<Action>(step.action % ACTIONS);
            if (!queue.Empty())
            {
                TakeOut(action, Timestamp(step, offset));
            }
            if (action == HOLD_AND_REARM)
            {
                PutOffATimeout(step);
            }
            if (action != POP && action != REMOVE && action != REMOVE_ABSENT)
            {
                queue.Insert(Timestamp(step, offset), Uid(step));
            }
        }
    }

    Differential queue;

  private:
    void TakeOut(Action action, uint64_t near)
    {
        if (action == PEEK_THEN_HOLD)
        {
            queue.Peek();
        }
        if (action == HOLD || action == HOLD_AND_REARM || action == POP ||
            (action == PEEK_THEN_HOLD && m_random() % 2 == 0))
        {
            m_now = queue.Pop();
        }
        if (action == REMOVE || action == REARM)
        {
            queue.RemoveNear(near ^ (m_random() % 256));
        }
        if (action == REMOVE_ABSENT)
        {
            queue.RemoveAbsent({near, static_cast<uint32_t>(m_random())});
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
        queue.Insert(SaturatingAdd(soonest, span), Uid(step));
    }

    uint64_t Offset(const Step& step, uint64_t index, uint64_t count)
    {
        const unsigned bits = step.scaleBits % SCALE_BITS;
        const uint64_t span = LowMask(bits);
        switch (step.shape % SHAPES)
        {
        case LOG_UNIFORM: {
            const uint64_t mask = LowMask(m_random() % (bits + 1));
            return m_random() & mask;
        }
        case CONSTANT:
            return span;
        case ASCENDING:
            return span / count * index;
        case DESCENDING:
            return span / count * (count - index);
        case CLUSTERS: {
            const uint64_t centre = span / 4 * (m_random() % 4);
            return centre + m_random() % 3;
        }
        default:
            return m_random() & span;
        }
    }

    uint64_t Timestamp(const Step& step, uint64_t offset) const
    {
        switch (step.shape % SHAPES)
        {
        case EARLIER:
            return m_now - offset;
        case AT_THE_TOP:
            return LAST_TICK - offset;
        default:
            return SaturatingAdd(m_now, offset);
        }
    }

    /// Mostly rising, as in ns-3. The count starts just below its wrap.
    uint32_t Uid(const Step& step)
    {
        switch (step.uids % 8)
        {
        case 0:
            return static_cast<uint32_t>(m_random());
        case 1:
            return --m_fallingUid;
        default:
            return ++m_risingUid;
        }
    }

    std::mt19937_64 m_random;
    uint64_t m_now = 0;
    uint32_t m_risingUid = LAST_UID - 500;
    uint32_t m_fallingUid = 0;
};

} // namespace

void
Differential::Insert(uint64_t ts, uint32_t uid)
{
    if (m_model.emplace(ts, uid).second)
    {
        // The scheduler skips the fast half when uids wrap.
        const Entry entry{PayloadFor(uid), ts, uid, ContextFor(ts, uid)};
        uid % 97 == 0 ? m_queue.InsertSlowly(entry) : m_queue.Insert(entry);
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
    // As the scheduler does it.
    const Entry* const quick = m_queue.TryPop();
    const Entry next = quick != nullptr ? *quick : m_queue.Pop();
    Expect(next);
    m_model.erase(m_model.begin());
    return next.ts;
}

void
Differential::RemoveNear(uint64_t ts)
{
    auto victim = m_model.lower_bound({ts, static_cast<uint32_t>(ts * 2654435761U)});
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
                                                        "earlier",   "at the top"};
    std::ostringstream words;
    words << actions[action % ACTIONS] << " 2^" << countBits % COUNT_BITS << ", "
          << shapes[shape % SHAPES] << " over 2^" << scaleBits % SCALE_BITS << ", uid mode "
          << uids % 8 << ", seed " << unsigned{seed};
    return words.str();
}

FastCalendarStatistics
Play(const std::vector<Step>& steps, uint64_t mostCalls)
{
    Player player;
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
