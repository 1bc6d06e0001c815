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
    scenario::Options options;
    options.Add("spines", "Number of spine switches", spines, 1, 100);
    options.Add("leaves", "Number of leaf switches", leaves, 2, 100);
    options.Add("hostsPerLeaf", "Hosts on each leaf; each sends to a host on another leaf",
                hostsPerLeaf, 1, 100);
    scenario::AddDuration(options, duration);
    options.Parse(argc, argv);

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
