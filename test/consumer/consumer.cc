// SPDX-License-Identifier: GPL-2.0-only

// A user's program. It names the scheduler and uses none of its symbols, which is the hard case.

#include "ns3/core-module.h"
#include "ns3/fast-calendar-scheduler.h"

using namespace ns3;

int
main(int argc, char* argv[])
{
    CommandLine cmd;
    cmd.Parse(argc, argv);
    TypeIdValue selected;
    GlobalValue::GetValueByName("SchedulerType", selected);
    // Nothing has touched the simulator yet, so this is the type that it will make.
    Simulator::Stop(Seconds(1));
    Simulator::Run();
    std::cout << selected.Get().GetName() << " ran " << Simulator::GetEventCount() << " event\n";
    Simulator::Destroy();
}
