// SPDX-License-Identifier: GPL-2.0-only

// TCP flows across a dumbbell. Packets cost far more than their events do, so a faster queue gains
// little here.

#include "links.h"
#include "scenario.h"
#include "transfers.h"

using namespace ns3;

int
main(int argc, char* argv[])
{
    uint32_t flows = 64;
    double duration = 2;
    scenario::Options options;
    options.Add("flows", "Number of TCP flows", flows, 1, 10000);
    scenario::AddDuration(options, duration);
    options.Parse(argc, argv);

    NodeContainer routers;
    NodeContainer senders;
    NodeContainer receivers;
    routers.Create(2);
    senders.Create(flows);
    receivers.Create(flows);
    InternetStackHelper().InstallAll();

    Ipv4AddressHelper addresses("10.0.0.0", "255.255.255.252");
    scenario::Link(routers, "100Mbps", MilliSeconds(10), addresses);

    scenario::Transfers transfers(0);
    auto random = CreateObject<UniformRandomVariable>();
    for (uint32_t i = 0; i < flows; ++i)
    {
        scenario::Link({senders.Get(i), routers.Get(0)}, "1Gbps",
                       Seconds(random->GetValue(0.001, 0.01)), addresses);
        scenario::Link({receivers.Get(i), routers.Get(1)}, "1Gbps", MilliSeconds(1), addresses);
        transfers.Add(senders.Get(i), receivers.Get(i),
                      Seconds(random->GetValue(0, duration / 10)));
    }
    Ipv4GlobalRoutingHelper::PopulateRoutingTables();

    scenario::Run(duration);
    transfers.Report();
    Simulator::Destroy();
}
