// SPDX-License-Identifier: GPL-2.0-only

#include "../../../utils/tool/bench/standings.h"
#include "../../../utils/tool/support/schedulers.h"
#include "../shell.h"

#include <csignal>

using namespace ns3::fastcalendar;

BOOST_FIXTURE_TEST_SUITE(Bench, Shell)

BOOST_AUTO_TEST_CASE(EveryRivalRunsEveryLoadInTheSameOrder)
{
    BOOST_TEST(
        Run("fast-calendar bench --size 300 --limit 0.01 --repeats 1 --json --plot plot.svg") == 0);
    const nlohmann::json json = OutAsJson();
    BOOST_TEST(json["loads"].size() == 25U);
    for (const auto& load : json["loads"])
    {
        BOOST_TEST(load["schedulers"].size() == 8U);
        for (const auto& [name, score] : load["schedulers"].items())
        {
            BOOST_TEST_INFO(load["name"] << " on " << name);
            BOOST_TEST((score["crashed"] == false &&
                        (score["orderDiffers"] == false || name == "ns3::HeapScheduler")));
        }
    }
    BOOST_TEST(Contains(File("plot.svg"), "RadixHeap"));
}

BOOST_AUTO_TEST_CASE(AWrongOrderVoidsTheFigures)
{
    for (const std::string interface : {"", "--simulator"})
    {
        BOOST_TEST(Run("LD_PRELOAD=$WRONG fast-calendar bench --load ties --size 99 --limit 0.05 "
                       "--scheduler SwapsTies " +
                       interface) == 1);
        BOOST_TEST(Contains(out, "do not agree on the order"));
    }
}

BOOST_AUTO_TEST_CASE(ASchedulerThatCollapsesIsCutOff)
{
    Run("LD_PRELOAD=$WRONG fast-calendar bench --load uniform --size 9 --limit 0.05 --scheduler "
        "Collapses --json");
    BOOST_TEST(OutAsJson()["loads"][0]["schedulers"]["Collapses"]["cutOff"] == true);
}

BOOST_AUTO_TEST_CASE(SaysWhenOurOwnRunIsCutOff)
{
    BOOST_TEST(Run("fast-calendar bench --load uniform --size 300000 --limit 0.001 --scheduler "
                   "RadixHeap") == 0);
    BOOST_TEST(
        Contains(out, "FastCalendar's own run was cut off, so raise --limit, on uniform, 300,000"));
}

BOOST_AUTO_TEST_CASE(ARunOutOfMemoryIsNoWrongOrder)
{
    struct Greedy : Workload
    {
        bool Run(const SchedulerMaker& /* make */, Meter& /* meter */) const override
        {
            std::signal(SIGABRT, SIG_DFL);
            throw std::bad_alloc();
        }
    };

    const Load load{"case", "greedy", [] { return std::make_unique<Greedy>(); }};
    const Results results{
        {OURS}, {*RunContest(load, {OURS}, {}, [](const std::string&) {})}, false, false, 1};
    const Standings standings = Judge(results);
    BOOST_TEST(results.contests[0].scores[0].outOfMemory);
    BOOST_TEST(standings.unfinished.size() == 1U);
    BOOST_TEST(standings.ordersAgree);
    BOOST_TEST(!standings.isSound);
}

BOOST_AUTO_TEST_CASE(BadRequestsAreRefusedAtOnce)
{
    const std::map<std::string, std::string> requests{
        {"--load nope", "nope not in"},
        {"--size 0", "not in range"},
        {"--scheduler Nope", "no scheduler has the TypeId Nope"},
        {"--plot plot.gif", ".svg, .png or .pdf"},
        {"--json no/such/file", "cannot write no/such/file"}};
    for (const auto& [arguments, cause] : requests)
    {
        BOOST_TEST(Run("fast-calendar bench " + arguments) == 125);
        BOOST_TEST(Contains(err, cause));
    }
}

BOOST_AUTO_TEST_SUITE_END()
