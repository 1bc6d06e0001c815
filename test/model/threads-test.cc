// SPDX-License-Identifier: GPL-2.0-only

// CI runs this suite under ThreadSanitizer too.

#include "ns3/core-module.h"
#include "ns3/fast-calendar-scheduler.h"

#include <algorithm>
#include <boost/test/unit_test.hpp>
#include <random>
#include <thread>

using namespace ns3;

BOOST_AUTO_TEST_SUITE(Threads)

BOOST_AUTO_TEST_CASE(InstancesShareNothing)
{
    const auto checksum = [](Scheduler* scheduler, uint64_t* sum) {
        std::mt19937_64 random(1);
        for (uint32_t uid = 0; uid < 200000; ++uid)
        {
            const Scheduler::EventKey next =
                uid < 50000 ? Scheduler::EventKey{} : scheduler->RemoveNext().key;
            *sum = *sum * 31 + next.m_uid;
            scheduler->Insert({nullptr, {next.m_ts + random() % 1000000, uid, 0}});
        }
    };
    uint64_t expected = 0;
    checksum(PeekPointer(CreateObject<MapScheduler>()), &expected);

    // ns-3 cannot make objects on several threads at once.
    std::vector<Ptr<Scheduler>> schedulers(4);
    std::generate(schedulers.begin(), schedulers.end(),
                  [] { return CreateObject<FastCalendarScheduler>(); });
    std::vector<uint64_t> sums(schedulers.size());
    std::vector<std::thread> threads;
    for (size_t i = 0; i < schedulers.size(); ++i)
    {
        threads.emplace_back(checksum, PeekPointer(schedulers[i]), &sums[i]);
    }
    std::for_each(threads.begin(), threads.end(), std::mem_fn(&std::thread::join));
    BOOST_TEST((sums == std::vector<uint64_t>(sums.size(), expected)));
}

BOOST_AUTO_TEST_CASE(RealtimeTakesEventsFromOtherThreads)
{
    static constexpr size_t THREADS = 3;
    static constexpr size_t EVENTS = 2000;
    GlobalValue::Bind("SimulatorImplementationType", StringValue("ns3::RealtimeSimulatorImpl"));
    Simulator::SetScheduler(ObjectFactory("ns3::FastCalendarScheduler"));
    std::vector<int64_t> times;
    const auto record = [&times] {
        times.push_back(Simulator::Now().GetTimeStep());
        if (times.size() == THREADS * EVENTS)
        {
            Simulator::Stop();
        }
    };
    std::vector<std::thread> threads;
    Simulator::ScheduleNow([&] {
        for (uint32_t id = 0; id < THREADS; ++id)
        {
            threads.emplace_back([id, record] {
                for (size_t i = 0; i < EVENTS; ++i)
                {
                    Simulator::ScheduleWithContext(id, MicroSeconds(1000 + i * 7919 % 50000),
                                                   record);
                }
            });
        }
    });
    // The engine peeks at this and sleeps, so the threads insert before an event that was peeked.
    Simulator::Stop(Seconds(60));
    Simulator::Run();
    std::for_each(threads.begin(), threads.end(), std::mem_fn(&std::thread::join));
    Simulator::Destroy();
    Config::Reset();
    BOOST_TEST(times.size() == THREADS * EVENTS);
    BOOST_TEST(std::is_sorted(times.begin(), times.end()));
}

BOOST_AUTO_TEST_SUITE_END()
