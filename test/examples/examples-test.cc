// SPDX-License-Identifier: GPL-2.0-only

#include "../utils/shell.h"

using namespace ns3::fastcalendar;

namespace
{

struct Example : Shell
{
    double Figure(const std::string& label) const
    {
        BOOST_REQUIRE(Contains(out, label));
        return std::stod(out.substr(out.find(label) + label.size()));
    }
};

} // namespace

BOOST_FIXTURE_TEST_SUITE(Examples, Example)

BOOST_AUTO_TEST_CASE(EachScenarioIsValid)
{
    for (const std::string example :
         {"manet --nodes=25", "crowd --nodes=2000", "ns2 --file=$DATA/movements.tcl",
          "wired --flows=4 --duration=0.3", "lte --terminals=2 --duration=0.2",
          "mm1 --arrivals=20000 --patience=3"})
    {
        BOOST_TEST(Run("fast-calendar validate -- fast-calendar-" + example) == 0);
    }
    Run("fast-calendar-hello");
    BOOST_TEST(out == "Hello at 1 s\n");
}

BOOST_AUTO_TEST_CASE(TheManetDeliversData)
{
    Run("fast-calendar-manet --nodes=10 --connections=2 --bytes=3000");
    BOOST_TEST(Figure("Delivered bytes: ") == 6000);
}

BOOST_AUTO_TEST_CASE(TheQueueWaitsAsTheorySays)
{
    Run("fast-calendar run -- fast-calendar-mm1 --arrivals=300000 --arrivalRate=1 --serviceRate=2");
    BOOST_CHECK_CLOSE(Figure("Mean wait: "), 0.5, 3);
    // Patience as long as service makes it an M/M/infinity queue, whose server is idle e^-1 of the
    // time.
    Run("fast-calendar run -- fast-calendar-mm1 --arrivals=100000 --arrivalRate=1 --patience=1");
    BOOST_CHECK_CLOSE(Figure("Served: "), 100000 * (1 - std::exp(-1)), 2);
}

BOOST_AUTO_TEST_CASE(AMovementFileReadsTheSameHoweverItIsSaved)
{
    for (const std::string edit :
         {"", "s/$/\\r/", "G", "s/ /\\t  /g; s/^/ /", "1s/^/\\xef\\xbb\\xbf/", "s/\"$/ \";/"})
    {
        BOOST_TEST(Run("sed '" + edit +
                       "' $DATA/movements.tcl | fast-calendar-ns2 --file=/dev/stdin") == 0);
        BOOST_TEST(Figure("Nodes: ") == 3);
        BOOST_TEST(Figure("Mean x: ") == 40);
    }
}

BOOST_AUTO_TEST_CASE(ABadMovementFileIsAnError)
{
    const std::map<std::string, std::string> files{
        {"true", "cannot read m"},
        {": >m", "m has no movement"},
        {"sed s/setdest/go/ $DATA/movements.tcl >m; tail -n 1 m >n; mv n m", "m, line 1 is no"}};
    for (const auto& [making, error] : files)
    {
        BOOST_TEST(Run("rm -f m; " + making + "; fast-calendar-ns2 --file=m") == 1);
        BOOST_TEST(Contains(err, error));
    }
}

BOOST_AUTO_TEST_SUITE_END()
