// SPDX-License-Identifier: GPL-2.0-only

#include "../../../utils/tool/support/statistics.h"
#include "../shell.h"

using namespace ns3::fastcalendar;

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
