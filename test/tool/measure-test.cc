// SPDX-License-Identifier: GPL-2.0-only

#include "../../utils/support/statistics.h"
#include "shell.h"

using namespace ns3::fastcalendar;

BOOST_FIXTURE_TEST_SUITE(Bench, Shell)

BOOST_AUTO_TEST_CASE(EveryRivalRunsEveryLoadInTheSameOrder)
{
    BOOST_TEST(
        Run("fast-calendar bench --size 300 --limit 0.01 --repeats 1 --json --plot plot.svg") == 0);
    const nlohmann::json json = OutAsJson();
    BOOST_TEST(json["loads"].size() == 17U);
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

BOOST_FIXTURE_TEST_SUITE(Compare, Shell)

BOOST_AUTO_TEST_CASE(TimesEachSchedulerAndProvesItWasUsed)
{
    BOOST_TEST(Run("fast-calendar compare --repeats 2 --cutoff 1000 --json out.json --plot "
                   "plot.png -- subject") == 0);
    const nlohmann::json schedulers = FileAsJson("out.json")["schedulers"];
    BOOST_TEST(schedulers.size() == 5U);
    for (const auto& scheduler : schedulers)
    {
        BOOST_TEST((scheduler["events"] == 1000 && scheduler["wallSeconds"].size() == 2));
    }
    BOOST_TEST(File("plot.png").substr(1, 3) == "PNG");
    BOOST_TEST(Run("fast-calendar compare -- subject --do=bind") == 125);
    BOOST_TEST(Contains(err, "replaced the scheduler"));
}

BOOST_AUTO_TEST_CASE(CutsOffASchedulerThatCollapses)
{
    BOOST_TEST(Run("LD_PRELOAD=$WRONG fast-calendar compare --repeats 2 --cutoff 1 --scheduler "
                   "Collapses -- subject --events=200000") == 0);
    BOOST_TEST(Contains(out, "cut off after"));
}

BOOST_AUTO_TEST_CASE(ARatioIsMeasurableOnlyBeyondItsUncertainty)
{
    BOOST_TEST(!PairedRatio({1.0, 1.2, 0.9}, {1.0, 1.0, 1.0}).IsMeasurable());
    // Logarithms 1, 2 and 3: their mean is 2, and t(2) times the standard error is 2.4841.
    const Ratio ratio = PairedRatio({std::exp(1), 2 * std::exp(2), std::exp(3)}, {1, 2, 1});
    BOOST_CHECK_CLOSE(std::log(ratio.value), 2, 0.01);
    BOOST_CHECK_CLOSE(std::log(ratio.high), 4.4841, 0.01);
    BOOST_TEST(PairedRatio({2.0, 2.1, 2.05}, {1.0, 1.0, 1.0}).IsMeasurable());
    BOOST_TEST(Median({4, 1, 3, 2}) == 2.5);
}

BOOST_AUTO_TEST_SUITE_END()
