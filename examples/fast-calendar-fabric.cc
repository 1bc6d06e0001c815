// SPDX-License-Identifier: GPL-2.0-only

// TCP transfers across a leaf-spine fabric, as in a data centre. All links have the same few rates
// and delays, so most events are scheduled with one of a few delays.

#include "links.h"
#include "scenario.h"
#include "transfers.h"

using namespace ns3;

int
main(int argc, char* argv[])
{
    uint32_t spines = 4;
    uint32_t leaves = 8;
    uint32_t hostsPerLeaf = 8;
    double duration = 0.01;
    CommandLine cmd;
    cmd.AddValue("spines", "Number of spine switches", spines);
    cmd.AddValue("leaves", "Number of leaf switches", leaves);
    cmd.AddValue("hostsPerLeaf", "Hosts on each leaf; each sends to a host on another leaf",
                 hostsPerLeaf);
    cmd.AddValue("duration", "Simulated seconds", duration);
    cmd.Parse(argc, argv);
    scenario::Require(spines > 0 && spines <= 100, "--spines must be 1 to 100");
    scenario::Require(leaves > 1 && leaves <= 100, "--leaves must be 2 to 100");
    scenario::Require(hostsPerLeaf > 0 && hostsPerLeaf <= 100, "--hostsPerLeaf must be 1 to 100");
    scenario::Require(duration > 0, "--duration must be positive");

    Config::SetDefault("ns3::Ipv4GlobalRouting::RandomEcmpRouting", BooleanValue(true));
    Config::SetDefault("ns3::TcpSocket::SegmentSize", UintegerValue(1448));
    NodeContainer spineNodes;
    NodeContainer leafNodes;
    NodeContainer hosts;
    spineNodes.Create(spines);
    leafNodes.Create(leaves);
    hosts.Create(leaves * hostsPerLeaf);
    InternetStackHelper().InstallAll();

    Ipv4AddressHelper addresses("10.0.0.0", "255.255.255.252");
    for (uint32_t host = 0; host < hosts.GetN(); ++host)
    {
        scenario::Link({hosts.Get(host), leafNodes.Get(host / hostsPerLeaf)}, "10Gbps",
                       MicroSeconds(1), addresses);
    }
    for (uint32_t link = 0; link < leaves * spines; ++link)
    {
        scenario::Link({leafNodes.Get(link / spines), spineNodes.Get(link % spines)}, "40Gbps",
                       MicroSeconds(5), addresses);
    }
    Ipv4GlobalRoutingHelper::PopulateRoutingTables();

    scenario::Transfers transfers(0);
    auto random = CreateObject<UniformRandomVariable>();
    for (uint32_t host = 0; host < hosts.GetN(); ++host)
    {
        const uint32_t nextLeafsFirst = (host / hostsPerLeaf + 1) * hostsPerLeaf;
        const uint32_t peer =
            nextLeafsFirst + random->GetInteger(0, hosts.GetN() - hostsPerLeaf - 1);
        transfers.Add(hosts.Get(host), hosts.Get(peer % hosts.GetN()),
                      Seconds(random->GetValue(0, duration / 10)));
    }

    scenario::Run(duration);
    transfers.Report();
    Simulator::Destroy();
}
