// SPDX-License-Identifier: GPL-2.0-only

// A library that makes the simulator while it loads, as the RDMA forks do, and leaves an event.

#include "ns3/simulator.h"

#include <cstdio>

namespace
{

void
SayEarly()
{
    std::puts("early");
}

const ns3::EventId EARLY [[maybe_unused]] = ns3::Simulator::ScheduleNow(&SayEarly);

} // namespace
