// SPDX-License-Identifier: GPL-2.0-only

// A user's program, of the hard kind: it names the scheduler but uses none of its symbols, and it
// makes the simulator before it reads its command line.

#include "scheduler-in-use.h"

#include "ns3/core-module.h"
#include "ns3/fast-calendar-scheduler.h"

using namespace ns3;

int
main(int argc, char* argv[])
{
    Simulator::Stop(Seconds(1));
    CommandLine cmd;
    cmd.Parse(argc, argv);
    Simulator::Run();
    std::cout << SchedulerInUse() << " ran " << Simulator::GetEventCount() << " event\n";
    Simulator::Destroy();
}
