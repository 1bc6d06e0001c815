// SPDX-License-Identifier: GPL-2.0-only

#ifndef FAST_CALENDAR_EXERCISE_H
#define FAST_CALENDAR_EXERCISE_H

#include "../../../model/queue/queue.h"

#include <cmath>
#include <functional>
#include <random>
#include <utility>

namespace ns3::fastcalendar
{

constexpr double SECOND = 1e9;

/// A queue that checks only that it pops in order, for loads too large for a std::set beside it.
class Exercise
{
  public:
    using Delay = std::function<uint64_t()>;

    Delay Exponential(double mean)
    {
        return [this, mean] { return static_cast<uint64_t>(-mean * std::log1p(-Unit())); };
    }

    Delay Uniform(double most)
    {
        return [this, most] { return static_cast<uint64_t>(most * Unit()); };
    }

    static Delay Constant(uint64_t delay)
    {
        return [delay] { return delay; };
    }

    Key Insert(uint64_t delay)
    {
        Key key{SaturatingAdd(now, delay), ++m_uid};
        queue.Insert({nullptr, {key.ts, key.uid, 0}});
        ++m_calls;
        return key;
    }

    void Remove(const Key& key)
    {
        Require(queue.Remove(key), "a queued event can be removed");
        ++m_calls;
    }

    void Fill(size_t count, const Delay& delay)
    {
        for (size_t i = 0; i < count; ++i)
        {
            Insert(delay());
        }
    }

    void Hold(size_t steps, const Delay& delay)
    {
        for (size_t i = 0; i < steps; ++i)
        {
            Pop();
            Insert(delay());
        }
    }

    void DrainTo(size_t left)
    {
        while (queue.Size() > left)
        {
            Pop();
        }
    }

    void Pop()
    {
        const Entry next = ToEntry(queue.Pop());
        Require(Before(m_last, next), "events pop in order");
        m_last = KeyOf(next);
        now = next.ts;
        ++m_calls;
    }

    /// Inserts, pops and removals since this was last asked.
    double TakeCalls()
    {
        return static_cast<double>(std::exchange(m_calls, 0));
    }

    Queue queue;
    uint64_t now = 0;
    std::mt19937_64 random{1};

    /// One of the choices, at random.
    Delay OneOf(const std::vector<uint64_t>& choices)
    {
        return [this, choices] { return choices[random() % choices.size()]; };
    }

  private:
    double Unit()
    {
        return std::generate_canonical<double, 53>(random);
    }

    Key m_last{0, 0};
    uint32_t m_uid = 0;
    uint64_t m_calls = 0;
};

} // namespace ns3::fastcalendar

#endif
