// SPDX-License-Identifier: GPL-2.0-only

#ifndef FAST_CALENDAR_STANDINGS_H
#define FAST_CALENDAR_STANDINGS_H

#include "../support/timing/contest.h"

namespace ns3::fastcalendar
{

/// What bench measured. Ours is the first scheduler.
struct Results
{
    std::vector<std::string> schedulers;
    std::vector<Contest> contests;
    bool throughSimulator;
    bool ns3HasLogging;
    uint64_t seed;
};

/// Our lead over some rivals, across a group of loads.
struct Lead
{
    std::string group;
    std::string over;
    double mean;
    double worst;
    const Contest* worstLoad;
};

/// What follows from the results.
struct Standings
{
    std::vector<Lead> leads;
    std::vector<const Contest*> unfinished; ///< Our own run was cut off, or crashed.
    bool ordersAgree = true;
    bool isSound = true; ///< The orders agree, and ours never crashed.
};

Standings Judge(const Results& results);

} // namespace ns3::fastcalendar

#endif
