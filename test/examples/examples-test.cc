// SPDX-License-Identifier: GPL-2.0-only

#include "example.h"

using namespace ns3::fastcalendar;

BOOST_FIXTURE_TEST_SUITE(Examples, Example)

BOOST_AUTO_TEST_CASE(EachScenarioIsValid)
{
    for (const std::string example :
         {"manet --nodes=25", "manet --traffic=beacons --nodes=20 --duration=0.3",
          "crowd --nodes=2000", "ns2 --file=$DATA/movements.tcl", "wired --flows=4 --duration=0.3",
          "lte --terminals=2 --duration=0.2", "mm1 --arrivals=20000 --patience=3"})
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
    BOOST_TEST(Figure("Delivery ratio: ") == 1);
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

BOOST_AUTO_TEST_CASE(BeaconsReachTheNodesInRangeAsTheyMove)
{
    // One node stands. The second leaves its range after 1.5 s, and the third is never near.
    const std::string manet = "printf '0 0 0\\n0 100 0 3 400 0\\n0 0 9000\\n' >m; "
                              "fast-calendar-manet --traffic=beacons --file=m --duration=3";
    BOOST_TEST(Run(manet) == 0);
    BOOST_CHECK_CLOSE(Figure("Beacons sent: "), 90, 4);
    BOOST_CHECK_CLOSE(Figure("Receptions: "), 30, 7);
    BOOST_TEST(Figure("Delivery ratio: ") == 1);
    Run(manet + " --nodes=2 --range=500 --beaconInterval=0.05");
    BOOST_CHECK_CLOSE(Figure("Receptions: "), 120, 3);
    BOOST_TEST(Figure("Mean neighbours: ") == 1);
    // Each beacon takes 1.7 ms of air time, so ten nodes ask for eight times what there is.
    Run("fast-calendar-manet --traffic=beacons --nodes=10 --range=1000 --beaconBytes=2000 "
        "--beaconInterval=0.002 --duration=0.2");
    BOOST_TEST(Figure("Delivery ratio: ") < 0.125);
}

BOOST_AUTO_TEST_CASE(TransfersRunOnAMovementFile)
{
    Run("fast-calendar-manet --file=$DATA/movements.tcl --connections=2 --bytes=3000");
    BOOST_TEST(Figure("Nodes: ") == 3);
    BOOST_TEST(Figure("Delivered bytes: ") == 6000);
}

BOOST_AUTO_TEST_CASE(AnOptionIsReadWholeOrRefusedWithTheCause)
{
    Run("fast-calendar-mm1 --arrivals=1e3");
    BOOST_TEST(Figure("Served: ") == 1000);
    const std::map<std::string, std::string> refusals{
        {"crowd --nodes=10k", "--nodes must be a whole number from 1 to 10000000, not '10k'"},
        {"crowd --nodes=2.5", "whole number"},
        {"crowd --model=run", "must be walk, direction or waypoint, not 'run'"},
        {"crowd nodes=5", "'nodes=5' is no option"},
        {"wired --duration=1e30", "--duration must be"},
        {"wired --duration=nan", "--duration must be"},
        {"manet --bytes=-1", "--bytes must be"},
        {"manet --hello=maybe", "true or false"},
        {"manet --beaconBytes=100", "needs --traffic=beacons"},
        {"manet --traffic=beacons --connections=3", "needs --traffic=tcp"},
        {"manet --file=", "--file needs a value"},
        {"manet --file=$DATA/movements.tcl --nodes=4", "has 3 nodes"}};
    for (const auto& [command, cause] : refusals)
    {
        BOOST_TEST(Run("fast-calendar-" + command) == 1);
        BOOST_TEST(Contains(err, cause));
    }
}

BOOST_AUTO_TEST_SUITE_END()
