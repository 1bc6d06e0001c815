// SPDX-License-Identifier: GPL-2.0-only

#include "scripted-loads.h"

#include "script.h"

namespace ns3::fastcalendar
{
namespace
{

/// Each event's tag is its place in the result.
std::vector<Script::Key>
InsertAll(Script& script, const std::vector<uint64_t>& delays)
{
    std::vector<Script::Key> keys;
    keys.reserve(delays.size());
    for (const uint64_t delay : delays)
    {
        keys.push_back(script.Insert(script.Now() + delay, static_cast<uint32_t>(keys.size())));
    }
    return keys;
}

/// Repeats `round` until there are enough calls for a steady time.
std::unique_ptr<Workload>
Repeat(Script& script, const std::function<void()>& round)
{
    script.StartTiming();
    while (script.TimedCalls() < 2 * STEPS)
    {
        round();
    }
    return script.Finish();
}

void
PopAll(Script& script)
{
    while (script.Pending() > 0)
    {
        script.Pop();
    }
}

} // namespace

std::unique_ptr<Workload>
RandomTimers(uint64_t size, Random& random, bool pops)
{
    Script script;
    auto keys = InsertAll(script, SteadyState(size, random, Draw(STEPS, random, Exponential)));
    return Repeat(script, [&] {
        if (pops)
        {
            const uint32_t tag = script.Pop().m_context;
            keys[tag] = script.Insert(script.Now() + Ticks(Exponential(random)), tag);
        }
        Script::Key& victim = keys[random() % size];
        script.Remove(victim);
        const uint64_t from = pops ? script.Now() : victim.m_ts;
        victim = script.Insert(from + Ticks(Exponential(random)), victim.m_context);
    });
}

std::unique_ptr<Workload>
Retransmissions(uint64_t size, Random& random)
{
    const uint64_t timeout = Ticks(3);
    std::vector<uint64_t> times = Draw(size + size % 2, random, Unit);
    for (size_t timer = 1; timer < times.size(); timer += 2)
    {
        times[timer] += timeout;
    }
    Script script;
    auto keys = InsertAll(script, times);
    return Repeat(script, [&] {
        const uint32_t tag = script.Pop().m_context;
        script.Insert(script.Now() + Ticks(Unit(random)), tag);
        script.Remove(keys[tag + 1]);
        keys[tag + 1] = script.Insert(script.Now() + timeout, tag + 1);
    });
}

std::unique_ptr<Workload>
Timeouts(uint64_t size, Random& random)
{
    Script script;
    return Repeat(script, [&] {
        script.Insert(script.Now() + Ticks(0.001));
        auto keys = InsertAll(script, Draw(size, random, [](Random& r) { return 1 + Unit(r); }));
        script.Pop();
        std::for_each(keys.begin(), keys.end(), [&](const auto& key) { script.Remove(key); });
    });
}

std::unique_ptr<Workload>
Waves(uint64_t size, Random& random)
{
    Script script;
    return Repeat(script, [&] {
        for (int wave = 0; wave < 2; ++wave)
        {
            auto keys = InsertAll(script, Draw(size, random, Exponential));
            std::shuffle(keys.begin(), keys.end(), random);
            keys.resize(size - size / 25);
            std::for_each(keys.begin(), keys.end(), [&](const auto& key) { script.Remove(key); });
            PopAll(script);
        }
    });
}

std::unique_ptr<Workload>
InOrder(uint64_t size, Random& random)
{
    Script script;
    return Repeat(script, [&] {
        std::vector<uint64_t> delays = Draw(size, random, Unit);
        std::sort(delays.begin(), delays.end());
        script.Remove(InsertAll(script, delays)[size / 2]);
        PopAll(script);
    });
}

std::unique_ptr<Workload>
Broadcasts(uint64_t size, Random& random)
{
    enum Tag : uint32_t
    {
        TIMER,
        RECEPTION,
        DETECTION
    };

    constexpr int LISTENERS = 300;
    Script script;
    const auto slow = [&random] { return Ticks(1 + 3 * Unit(random)); };
    for (uint64_t i = 0; i < size; ++i)
    {
        script.Insert(Ticks(4 * Unit(random)), TIMER);
    }
    return Repeat(script, [&] {
        const uint32_t tag = script.Pop().m_context;
        if (tag == TIMER)
        {
            for (int i = 0; i < LISTENERS; ++i)
            {
                script.Insert(script.Now() + Ticks(5e-6 * std::sqrt(Unit(random))), RECEPTION);
            }
            script.Insert(script.Now() + slow(), TIMER);
        }
        else if (tag == RECEPTION && random() % 8 == 0)
        {
            script.Insert(script.Now() + Ticks(4e-6), DETECTION);
        }
    });
}

} // namespace ns3::fastcalendar
