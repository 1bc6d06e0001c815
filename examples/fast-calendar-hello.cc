// SPDX-License-Identifier: GPL-2.0-only

// The shortest script that runs on FastCalendarScheduler. --SchedulerType=... still overrides it.

#include "ns3/core-module.h"
#include "ns3/fast-calendar-scheduler.h"

using namespace ns3;

static void
Greet()
{
    std::cout << "Hello at " << Simulator::Now().GetSeconds() << " s\n";
}

int
main(int argc, char* argv[])
{
    GlobalValue::Bind("SchedulerType", TypeIdValue(FastCalendarScheduler::GetTypeId()));
    CommandLine().Parse(argc, argv);
    Simulator::Schedule(Seconds(1), &Greet);
    Simulator::Run();
    Simulator::Destroy();
}
