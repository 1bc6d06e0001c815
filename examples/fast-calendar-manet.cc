// SPDX-License-Identifier: GPL-2.0-only

// A mobile ad hoc network: random-waypoint nodes on 802.11b, routed by AODV, with TCP transfers
// between random nearby pairs that start at even intervals through the run.

#include "scenario.h"
#include "transfers.h"

#include "ns3/aodv-helper.h"
#include "ns3/mobility-module.h"
#include "ns3/wifi-mac-helper.h"
#include "ns3/yans-wifi-helper.h"

using namespace ns3;

namespace
{

constexpr double RANGE_METRES = 250;
/// Gives a node about twenty neighbours, so the network stays connected at any size.
constexpr double SQUARE_METRES_PER_NODE = 10000;
constexpr uint32_t MOST_NODES = 65000;

void
InstallMobility(const NodeContainer& nodes)
{
    const double side = std::sqrt(SQUARE_METRES_PER_NODE * nodes.GetN());
    auto field = CreateObject<RandomRectanglePositionAllocator>();
    field->SetAttribute("X", scenario::Uniform(0, side));
    field->SetAttribute("Y", scenario::Uniform(0, side));
    MobilityHelper mobility;
    mobility.SetPositionAllocator(field);
    mobility.SetMobilityModel("ns3::RandomWaypointMobilityModel", "Speed", scenario::Uniform(1, 10),
                              "Pause", scenario::Uniform(0, 5), "PositionAllocator",
                              PointerValue(field));
    mobility.Install(nodes);
}

NetDeviceContainer
InstallRadios(const NodeContainer& nodes)
{
    YansWifiChannelHelper channel;
    channel.SetPropagationDelay("ns3::ConstantSpeedPropagationDelayModel");
    channel.AddPropagationLoss("ns3::RangePropagationLossModel", "MaxRange",
                               DoubleValue(RANGE_METRES));
    YansWifiPhyHelper phy;
    phy.SetChannel(channel.Create());
    WifiMacHelper mac;
    mac.SetType("ns3::AdhocWifiMac");
    WifiHelper wifi;
    wifi.SetStandard(WIFI_STANDARD_80211b);
    const StringValue rate("DsssRate11Mbps");
    wifi.SetRemoteStationManager("ns3::ConstantRateWifiManager", "DataMode", rate, "NonUnicastMode",
                                 rate);
    return wifi.Install(phy, mac, nodes);
}

/// Starts a transfer from a random node to a random one within `reach` metres, or else the nearest.
void
StartTransfer(scenario::Transfers* transfers, const Ptr<UniformRandomVariable>& pick, double reach)
{
    const NodeContainer nodes = NodeContainer::GetGlobal();
    const Ptr<Node> from = nodes.Get(pick->GetInteger(0, nodes.GetN() - 1));
    std::multimap<double, Ptr<Node>> others;
    for (auto node = nodes.Begin(); node != nodes.End(); ++node)
    {
        if (*node != from)
        {
            others.emplace(MobilityHelper::GetDistanceSquaredBetween(from, *node), *node);
        }
    }
    const auto near = std::distance(others.begin(), others.upper_bound(reach * reach));
    const uint32_t choice = pick->GetInteger(0, std::max<uint32_t>(near, 1) - 1);
    transfers->Add(from, std::next(others.begin(), choice)->second, Seconds(0));
}

} // namespace

int
main(int argc, char* argv[])
{
    uint32_t nodeCount = 300;
    uint32_t connections = 50;
    uint64_t bytes = 10000;
    double duration = 50;
    double reach = 500;
    bool hello = false;
    CommandLine cmd;
    cmd.AddValue("nodes", "Number of nodes", nodeCount);
    cmd.AddValue("connections", "Number of TCP connections", connections);
    cmd.AddValue("bytes", "Size of each transfer; 0 is unlimited", bytes);
    cmd.AddValue("duration", "Simulated seconds", duration);
    cmd.AddValue("reach", "Most metres between a connection's ends; far ones flood the network",
                 reach);
    cmd.AddValue("hello", "Send AODV hello messages", hello);
    cmd.Parse(argc, argv);
    scenario::Require(nodeCount >= 2 && nodeCount <= MOST_NODES, "--nodes must be 2 to 65000");
    scenario::Require(connections <= scenario::Transfers::MOST, "--connections is at most 48128");
    scenario::Require(duration > 0, "--duration must be positive");

    NodeContainer nodes;
    nodes.Create(nodeCount);
    InstallMobility(nodes);
    const NetDeviceContainer radios = InstallRadios(nodes);
    AodvHelper aodv;
    aodv.Set("EnableHello", BooleanValue(hello));
    // With replies from other nodes, long runs end in a storm of routing packets.
    aodv.Set("DestinationOnly", BooleanValue(true));
    InternetStackHelper internet;
    internet.SetIpv6StackInstall(false);
    internet.SetRoutingHelper(aodv);
    internet.Install(nodes);
    Ipv4AddressHelper("10.1.0.0", "255.255.0.0").Assign(radios);

    scenario::Transfers transfers(bytes);
    auto pick = CreateObject<UniformRandomVariable>();
    for (uint32_t i = 0; i < connections; ++i)
    {
        // The last tenth of the run is left for the last transfers to finish.
        Simulator::Schedule(Seconds(0.9 * duration * (i + 1) / connections), &StartTransfer,
                            &transfers, pick, reach);
    }

    scenario::Run(duration);
    transfers.Report();
    Simulator::Destroy();
}
