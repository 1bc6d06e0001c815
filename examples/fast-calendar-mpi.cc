// SPDX-License-Identifier: GPL-2.0-only

// TCP transfers between two MPI ranks, each of which simulates one router and its hosts.
//     mpirun -np 2 fast-calendar-mpi [--nullMessages]

#include "scenario.h"

#include "ns3/applications-module.h"
#include "ns3/internet-module.h"
#include "ns3/mpi-interface.h"
#include "ns3/point-to-point-helper.h"

using namespace ns3;

int
main(int argc, char* argv[])
{
    uint32_t hosts = 16;
    double duration = 2;
    bool nullMessages = false;
    scenario::Options options;
    options.Add("hosts", "Hosts on each rank", hosts, 1, 10000);
    scenario::AddDuration(options, duration);
    options.Add("nullMessages", "Synchronise by null messages, not by time windows", nullMessages);
    options.Parse(argc, argv);

    GlobalValue::Bind("SimulatorImplementationType",
                      StringValue(nullMessages ? "ns3::NullMessageSimulatorImpl"
                                               : "ns3::DistributedSimulatorImpl"));
    MpiInterface::Enable(&argc, &argv);
    scenario::Require(MpiInterface::GetSize() == 2, "this needs two ranks: use mpirun -np 2");
    const uint32_t rank = MpiInterface::GetSystemId();

    // Every rank builds the whole network, and installs applications on its own side only.
    std::array<NodeContainer, 2> sides;
    NodeContainer routers;
    for (uint32_t side = 0; side < 2; ++side)
    {
        routers.Create(1, side);
        sides[side].Create(hosts, side);
    }
    InternetStackHelper().InstallAll();
    PointToPointHelper wire;
    wire.SetDeviceAttribute("DataRate", StringValue("100Mbps"));
    wire.SetChannelAttribute("Delay", StringValue("5ms"));
    Ipv4AddressHelper addresses("10.0.0.0", "255.255.255.252");
    addresses.Assign(wire.Install(routers));
    for (uint32_t i = 0; i < 2 * hosts; ++i)
    {
        addresses.NewNetwork();
        addresses.Assign(wire.Install(sides[i % 2].Get(i / 2), routers.Get(i % 2)));
    }
    Ipv4GlobalRoutingHelper::PopulateRoutingTables();

    const uint16_t port = 5000;
    const ApplicationContainer sinks =
        PacketSinkHelper("ns3::TcpSocketFactory", InetSocketAddress(Ipv4Address::GetAny(), port))
            .Install(sides[rank]);
    for (uint32_t i = 0; i < hosts; ++i)
    {
        const Ipv4Address peer =
            sides[1 - rank].Get(i)->GetObject<Ipv4>()->GetAddress(1, 0).GetLocal();
        BulkSendHelper("ns3::TcpSocketFactory", InetSocketAddress(peer, port))
            .Install(sides[rank].Get(i))
            .Start(MilliSeconds(i));
    }

    Simulator::Stop(Seconds(duration));
    Simulator::Run();
    uint64_t delivered = 0;
    for (auto sink = sinks.Begin(); sink != sinks.End(); ++sink)
    {
        delivered += DynamicCast<PacketSink>(*sink)->GetTotalRx();
    }
    std::cout << "Rank " << rank << " received " << delivered << " bytes\n";
    Simulator::Destroy();
    MpiInterface::Disable();
}
