// SPDX-License-Identifier: GPL-2.0-only

#include "example.h"

using namespace ns3::fastcalendar;

namespace
{

struct MovementFile : Example
{
    int Follow(const std::string& text, int seconds = 0)
    {
        const TemporaryFolder folder;
        WriteFile(folder.Path() / "m", text);
        return Run("cd '" + folder.Path().string() +
                   "'; fast-calendar-ns2 --file=m --duration=" + std::to_string(seconds));
    }

    /// Checks the nodes' mean position after so many seconds.
    void Expect(const std::string& text, int seconds, double x, double y = 0, double z = 0)
    {
        BOOST_TEST_CONTEXT(text)
        {
            BOOST_TEST(Follow(text, seconds) == 0);
            BOOST_TEST(Figure("Mean x: ") == x);
            BOOST_TEST(Figure("Mean y: ") == y);
            BOOST_TEST(Figure("Mean z: ") == z);
        }
    }

    const std::string start = "$node_(0) set X_ 10\n";
};

std::string
At(int seconds, const std::string& statement)
{
    return "$ns_ at " + std::to_string(seconds) + " \"$node_(0) " + statement + "\"\n";
}

} // namespace

BOOST_FIXTURE_TEST_SUITE(Movements, MovementFile)

BOOST_AUTO_TEST_CASE(StatementsActInTheOrderOfTime)
{
    const std::string first = At(1, "setdest 110 0 10");
    const std::string second = At(5, "setdest 50 100 2");
    Expect(start + first + second, 20, 50, 30);
    Expect(start + second + first, 20, 50, 30);
    Expect(second + first + start, 20, 50, 30);
}

BOOST_AUTO_TEST_CASE(ATimedPositionWaitsForItsTime)
{
    Expect(start + At(50, "set X_ 900"), 20, 10);
    Expect(start + At(50, "set X_ 900"), 60, 900);
    // The other coordinates are those that the node has reached, and it stands there.
    Expect(start + At(0, "setdest 10 100 1") + At(5, "set X_ 900"), 20, 900, 5);
}

BOOST_AUTO_TEST_CASE(ANodeStopsWhereItIsSent)
{
    Expect(start + At(0, "setdest 110 0 1") + At(5, "setdest 15 0 1"), 20, 15);
    Expect(start + At(0, "setdest 110 0 1") + At(5, "setdest 70 70 0"), 20, 15);
    // Vehicular traces place nodes at this speed, at which a nanosecond is a metre.
    Expect(start + At(0, "setdest 1335.5 0 1e9"), 20, 1335.5);
    // Its arrival would be after the end of ns-3's clock.
    Expect(start + At(0, "setdest 110 0 1e-12"), 20, 10);
}

BOOST_AUTO_TEST_CASE(StatementsThatMoveNothingAreAccepted)
{
    Expect(start + At(3, "switch OFF") + "set god_ [God instance]\n$god_ set-dist 0 1 2\n" +
               "$node_(0) random-motion 0\n$ns_ initial_node_pos $node_(0) 20\n" +
               "$ns_ at 1.0 \"$g(0) start\"; # SUMO-ID: car\n",
           20, 10);
}

BOOST_AUTO_TEST_CASE(TclIsReadAsPeopleWriteIt)
{
    for (const char* text : {
             "$node_(0) set X_ 10; $node_(0) set Y_ 4\n$ns at 1 {$node_(0) setdest 30 4 5} ;# go",
             "$n(7) set X_ 10\n$ns_ at 0 \"$n(7) set Y_ 4; $n(7) setdest +3.0E1 4. 5\"\n",
             "# C:\\\n$node_(0) set Y_ 4\n$ns_ at 1 \"\\$node_(0) setdest \\\r\n 30 4 5\"\n",
             "$node_(999999999) set Y_ 4\n$node_(999999999) setdest 30 4 5\n",
         })
    {
        Expect(text, 20, 30, 4);
    }
}

BOOST_AUTO_TEST_CASE(AFileReadsTheSameHoweverItIsSavedOrNamed)
{
    for (const std::string edit :
         {"cat", "sed 's/$/\\r/'", "tr '\\n' '\\r'", "sed G", "sed 's/ /\\t  /g; s/^/ /'",
          "sed '1s/^/\\xef\\xbb\\xbf/'", "sed 's/\"$/ \";/'", "head -c -1"})
    {
        for (const char* file : {"tcl", "bonnmotion"})
        {
            BOOST_TEST(Run("echo '0 1 1' >my; " + edit + " <$DATA/movements." + file +
                           " >'my moves.tcl'; fast-calendar-ns2 --file='my moves.tcl'") == 0);
            BOOST_TEST(Figure("Nodes: ") == 3);
            BOOST_TEST(Figure("Mean x: ") == 40);
            BOOST_TEST(Figure("Mean y: ") == 15);
        }
    }
}

BOOST_AUTO_TEST_CASE(BonnMotionIsReadInTwoOrThreeDimensions)
{
    Expect("0.0 10.0 0.0 10.0 10.0 0.0 30.0 50.0 8.0\n", 20, 30, 4);
    Expect("#3D\n0.0 10.0 0.0 0.0 40.0 50.0 8.0 2.0\n", 20, 30, 4, 1);
    // Twelve numbers could be either. Without the mark, the order of the times decides.
    Expect("0 10 0 0 40 50 8 2 50 50 8 2\n", 20, 30, 4, 1);
    Expect("0 10 0 1 11 0 20 21 22 30 31 32\n", 20, 21, 22);
    Expect("#3D\n0 10 0 1 11 0 20 21 22 30 31 32\n", 11, 0, 20, 21);
    // As its converter to ns-2's format writes three dimensions.
    Expect(start + "$node_(0) set Z_ 0\n" + At(0, "setdest 40 0 40 1.25"), 20, 25, 0, 20);
}

BOOST_AUTO_TEST_CASE(WhatIsNotUnderstoodGetsItsFileLineAndCause)
{
    const std::map<std::string, std::string> files{
        {"", "m has no movement statements"},
        {start + At(1, "go 1 2 3"), "m, line 2: expected set or setdest after the node, not 'go'"},
        {"#\r#\r\n\n" + At(1, "setdest 1,5 2 3"), "m, line 4: '1,5' is not a number"},
        {At(1, "setdest 1 2 NaN"), "'NaN' is not a number"},
        {At(1, "setdest 1 2 -3"), "the speed '-3' is negative"},
        {At(1, "setdest 1 2 3 4"), "setdest takes x, y and a speed"},
        {At(-1, "setdest 1 2 3"), "the time '-1'"},
        {"$ns_ at 1 \"$node_(0) setdest 1 2 3", "the \" is not closed"},
        {"$node_(car) set X_ 1", "'$node_(car)' needs a number"},
        {"$node_(0) random-motion 1", "not 'random-motion'"},
        {start + "$station(0) set X_ 1", "line 2: the node '$station(0)' is not in '$node_'"},
        {"0 1 2\n0 1 2 3 4\n", "line 2: 5 numbers do not make"},
        {"0 1 2 9 1 2 5 1 2\n", "line 1: waypoint 3 (time x y) is no later"},
        {"\x1f\x8b", "is compressed"},
        {"\xff\xfe$", "UTF-16"}};
    for (const auto& [text, error] : files)
    {
        BOOST_TEST(Follow(text) == 1);
        BOOST_TEST(Contains(err, error));
    }
    BOOST_TEST(Run("fast-calendar-ns2 --file=absent") == 1);
    BOOST_TEST(Contains(err, "cannot read absent: No such file"));
}

BOOST_AUTO_TEST_SUITE_END()
