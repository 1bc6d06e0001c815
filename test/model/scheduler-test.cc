// SPDX-License-Identifier: GPL-2.0-only

#include "ns3/core-module.h"
#include "ns3/fast-calendar-scheduler.h"

#include <array>
#include <boost/test/data/test_case.hpp>
#include <boost/test/unit_test.hpp>
#include <csignal>
#include <numeric>
#include <random>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

using namespace ns3;

namespace
{

using Times = std::vector<uint64_t>;

Scheduler::Event
At(uint64_t ts, uint32_t uid)
{
    return {nullptr, {ts, uid, 0}};
}

struct Fixture
{
    void InsertAll(const Times& times)
    {
        for (const uint64_t ts : times)
        {
            scheduler->Insert(At(ts, uid++));
        }
    }

    Times Drain() const
    {
        Times times;
        while (!scheduler->IsEmpty())
        {
            times.push_back(scheduler->RemoveNext().key.m_ts);
        }
        return times;
    }

    Ptr<FastCalendarScheduler> scheduler = CreateObject<FastCalendarScheduler>();
    uint32_t uid = 0;
};

/// What a call that must abort says on its way out.
std::string
LastWords(const std::function<void()>& call)
{
    std::array<int, 2> ends{};
    BOOST_REQUIRE(pipe(ends.data()) == 0);
    const pid_t child = fork();
    if (child == 0)
    {
        std::signal(SIGABRT, SIG_DFL);
        dup2(ends[1], STDERR_FILENO);
        call();
        std::_Exit(0);
    }
    int status = 0;
    waitpid(child, &status, 0);
    close(ends[1]);
    std::array<char, 1024> words{};
    const bool spoke = read(ends[0], words.data(), words.size() - 1) > 0;
    close(ends[0]);
    return spoke && WIFSIGNALED(status) && WTERMSIG(status) == SIGABRT ? words.data() : "no abort";
}

/// A model that schedules, cancels and, if allowed, removes at random. It logs what ran, and when.
class Model
{
  public:
    Model(const char* scheduler, unsigned seed, bool removes)
        : m_random(seed),
          m_removes(removes)
    {
        Simulator::SetScheduler(ObjectFactory(scheduler));
        for (EventId& id : m_ids)
        {
            id = Schedule();
        }
        Simulator::Run();
        log.push_back(Simulator::GetEventCount());
        Simulator::Destroy();
    }

    Times log;

  private:
    EventId Schedule()
    {
        const uint64_t range = uint64_t{1} << m_random() % 32;
        return Simulator::Schedule(TimeStep(m_random() % range), &Model::Fire, this, m_scheduled++);
    }

    void Fire(uint64_t number)
    {
        log.insert(log.end(), {number, static_cast<uint64_t>(Simulator::Now().GetTimeStep())});
        EventId& other = m_ids[m_random() % m_ids.size()];
        if (m_random() % 4 == 0)
        {
            m_removes ? Simulator::Remove(other) : Simulator::Cancel(other);
        }
        for (uint64_t children = m_random() % 4; children > 0 && m_scheduled < 30000; --children)
        {
            other = Schedule();
        }
    }

    std::mt19937_64 m_random;
    bool m_removes;
    std::array<EventId, 500> m_ids;
    uint64_t m_scheduled = 0;
};

} // namespace

BOOST_FIXTURE_TEST_SUITE(Order, Fixture)

BOOST_AUTO_TEST_CASE(RemovingFromTheMiddle)
{
    InsertAll({1, 4, 2, 5, 6, 7, 3});
    scheduler->Remove(At(5, 3));
    BOOST_TEST((Drain() == Times{1, 2, 3, 4, 6, 7}));
}

BOOST_AUTO_TEST_CASE(RemovingAmongTies)
{
    InsertAll({1, 2, 1, 2, 2, 2, 1});
    scheduler->Remove(At(2, 3));
    BOOST_TEST((Drain() == Times{1, 1, 1, 2, 2, 2}));
}

BOOST_AUTO_TEST_CASE(InsertingBeforeTheLastPop)
{
    InsertAll({14, 14});
    scheduler->RemoveNext();
    InsertAll({1});
    BOOST_TEST(scheduler->PeekNext().key.m_ts == 1U);
    BOOST_TEST((Drain() == Times{1, 14}));
}

BOOST_AUTO_TEST_CASE(TheLastTimestamp)
{
    InsertAll({UINT64_MAX});
    scheduler->Insert(At(UINT64_MAX, UINT32_MAX));
    BOOST_TEST((Drain() == Times{UINT64_MAX, UINT64_MAX}));
}

BOOST_AUTO_TEST_CASE(HugeGaps)
{
    const uint64_t gap = uint64_t{1} << 61;
    const Times times{0, gap, 2 * gap, 3 * gap, 4 * gap - 1};
    InsertAll(times);
    BOOST_TEST((Drain() == times));
}

BOOST_AUTO_TEST_CASE(UidWrapKeepsMapsOrderAndWarnsOnce)
{
    const std::ostringstream errors;
    std::streambuf* const original = std::cerr.rdbuf(errors.rdbuf());
    for (const uint32_t next : {1000000U, 5U, UINT32_MAX - 1})
    {
        scheduler->Insert(At(7, next));
    }
    const std::string beforeWrap = errors.str();
    for (const uint32_t next : {UINT32_MAX, 0U, UINT32_MAX - 2, 1U})
    {
        scheduler->Insert(At(7, next));
    }
    std::cerr.rdbuf(original);
    const std::string warning = errors.str();
    BOOST_TEST(beforeWrap.empty());
    BOOST_TEST(warning.find("uids have wrapped") != std::string::npos);
    BOOST_TEST(std::count(warning.begin(), warning.end(), '\n') == 1);
    BOOST_TEST(scheduler->RemoveNext().key.m_uid == 0U);
}

BOOST_AUTO_TEST_SUITE_END()

BOOST_FIXTURE_TEST_SUITE(Interface, Fixture)

BOOST_AUTO_TEST_CASE(MisuseIsAFatalErrorThatSaysWhy)
{
    BOOST_TEST(LastWords([this] {
                   scheduler->RemoveNext();
               }).find("RemoveNext on an empty queue") != std::string::npos);
    BOOST_TEST(LastWords([this] { scheduler->PeekNext(); }).find("PeekNext on an empty queue") !=
               std::string::npos);
    InsertAll(Times(5000, 3));
    BOOST_TEST(LastWords([this] {
                   scheduler->Remove(At(3, 5000));
               }).find("not queued (timestamp 3, uid 5000)") != std::string::npos);
}

#ifndef __SANITIZE_ADDRESS__
BOOST_AUTO_TEST_CASE(RunningOutOfMemoryStopsTheProgramEvenIfItWouldCatchThat)
{
    InsertAll(Times(2000000, 3));
    const std::string words = LastWords([this] {
        const rlimit noMore{1, 1};
        setrlimit(RLIMIT_AS, &noMore);
        try
        {
            for (int i = 0; i < 10000000; ++i)
            {
                scheduler->Insert(At(4, uid++));
            }
        }
        catch (const std::bad_alloc&)
        {
            std::cerr << "carried on";
        }
    });
    BOOST_TEST(words.find("out of memory, with 2") != std::string::npos, words);
}
#endif

BOOST_AUTO_TEST_CASE(ItIsACalendarSchedulerAndTakesReverse)
{
    ObjectFactory factory("ns3::FastCalendarScheduler");
    factory.Set("Reverse", BooleanValue(true));
    scheduler = DynamicCast<FastCalendarScheduler>(factory.Create<CalendarScheduler>());
    InsertAll({3, 1, 2});
    BOOST_TEST((Drain() == Times{1, 2, 3}));
}

BOOST_AUTO_TEST_CASE(StatisticsAndTheListOfPendingEventsAgree)
{
    for (uint64_t i = 0; i < 30000; ++i)
    {
        InsertAll({(i < 5000 ? 0 : scheduler->RemoveNext().key.m_ts) + i * 7919 % 1000003});
    }
    uint64_t listed = 0;
    scheduler->ForEachPending([&listed](const Scheduler::Event&) { ++listed; });
    const FastCalendarStatistics statistics = scheduler->GetStatistics();
    const uint64_t inBuckets =
        std::accumulate(statistics.occupancy.begin(), statistics.occupancy.end(), uint64_t{0});
    BOOST_TEST(listed == 5000U);
    BOOST_TEST(statistics.pending == 5000U);
    BOOST_TEST(statistics.handled == 25000U);
    BOOST_TEST(statistics.occupancy.size() == statistics.buckets);
    BOOST_TEST((inBuckets > 4000 && inBuckets <= 5000));
    BOOST_TEST(statistics.memoryBytes > 5000 * sizeof(Scheduler::Event));
}

BOOST_AUTO_TEST_SUITE_END()

BOOST_AUTO_TEST_SUITE(ThroughSimulator)

BOOST_DATA_TEST_CASE(SameRunAsHeap, boost::unit_test::data::xrange(5U), seed)
{
    BOOST_TEST((Model("ns3::FastCalendarScheduler", seed, false).log ==
                Model("ns3::HeapScheduler", seed, false).log));
}

/// Heap's Remove is faulty.
BOOST_DATA_TEST_CASE(SameRunAsMapWithRemovals, boost::unit_test::data::xrange(5U), seed)
{
    BOOST_TEST((Model("ns3::FastCalendarScheduler", seed, true).log ==
                Model("ns3::MapScheduler", seed, true).log));
}

BOOST_AUTO_TEST_SUITE_END()
