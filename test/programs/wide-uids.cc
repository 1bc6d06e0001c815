// SPDX-License-Identifier: GPL-2.0-only

// For the tree that utils/check-contrib --wide-uids makes, whose uids start just below 2^32.
// Events of one time must run in the order in which they were scheduled, also across that bound.

#include "ns3/command-line.h"
#include "ns3/simulator.h"

#include <algorithm>
#include <iostream>

using namespace ns3;

namespace
{

constexpr int EVENTS = 30000;
constexpr int TIMES = 1000;

std::vector<std::pair<int64_t, int>> g_ran;

void
Note(int number)
{
    g_ran.emplace_back(Simulator::Now().GetTimeStep(), number);
}

} // namespace

int
main(int argc, char* argv[])
{
    CommandLine().Parse(argc, argv);
    std::vector<EventId> ids(EVENTS);
    for (int number = 0; number < EVENTS; ++number)
    {
        ids[number] = Simulator::Schedule(MicroSeconds(number * 7919 % TIMES), &Note, number);
    }
    for (int number = 0; number < EVENTS; number += 3)
    {
        Simulator::Remove(ids[number]);
    }
    Simulator::Run();
    Simulator::Destroy();

    const bool crossed = uint64_t{ids.front().GetUid()} >> 32 < uint64_t{ids.back().GetUid()} >> 32;
    std::cout << g_ran.size() << " events ran "
              << (std::is_sorted(g_ran.begin(), g_ran.end()) ? "in order" : "out of order")
              << (crossed ? ", across 2^32\n" : "\n");
}
