// SPDX-License-Identifier: GPL-2.0-only

// A mobile ad hoc network on 802.11b. Its nodes move between random waypoints, or as a file says.
// They make TCP transfers between random nearby pairs, routed by AODV, or else broadcast beacons.

#include "beacons.h"
#include "movements.h"
#include "scenario.h"
#include "transfers.h"

#include "ns3/aodv-helper.h"
#include "ns3/mobility-module.h"
#include "ns3/wifi-mac-helper.h"
#include "ns3/yans-wifi-helper.h"

using namespace ns3;

namespace
{

/// Gives a node about twenty neighbours at the default range, so the network stays connected.
constexpr double SQUARE_METRES_PER_NODE = 10000;
/// As many as the network 10.1.0.0/16 holds.
constexpr uint32_t MOST_NODES = 65000;

struct Settings
{
    uint32_t nodes = 300;
    bool takesAllInFile = false;
    std::string file;
    double duration = 50;
    double range = 250;
    std::string traffic = "tcp";
    uint32_t connections = 50;
    uint64_t bytes = 10000;
    double reach = 500;
    bool hello = false;
    double beaconInterval = 0.1;
    uint32_t beaconBytes = 200;
};

Settings
ParseSettings(int argc, char* argv[])
{
    Settings settings;
    scenario::Options options;
    options.Add("nodes", "Number of nodes; with --file, its first so many, and by default all",
                settings.nodes, 2, MOST_NODES);
    options.Add("file", "A movement file, in ns-2's format or BonnMotion's", settings.file);
    scenario::AddDuration(options, settings.duration);
    options.Add("range", "Metres that a radio reaches", settings.range, 0.001, 1e6);
    options.Add("traffic", "tcp, routed by AODV, or beacons", settings.traffic, {"tcp", "beacons"});
    options.Add("connections", "Number of TCP connections", settings.connections, 0,
                scenario::Transfers::MOST);
    options.Add("bytes", "Size of each transfer; 0 is unlimited", settings.bytes, 0, 1e15);
    options.Add("reach", "Most metres between a connection's ends; far ones flood the network",
                settings.reach, 0, 1e15);
    options.Add("hello", "Send AODV hello messages", settings.hello);
    options.Add("beaconInterval", "Mean seconds between a node's beacons", settings.beaconInterval,
                1e-3, scenario::LONGEST_SECONDS);
    options.Add("beaconBytes", "Size of each beacon", settings.beaconBytes,
                scenario::Beacons::FEWEST_BYTES, scenario::Beacons::MOST_BYTES);
    options.Parse(argc, argv);
    const std::map<std::string, std::string> trafficOf{{"connections", "tcp"},
                                                       {"bytes", "tcp"},
                                                       {"reach", "tcp"},
                                                       {"hello", "tcp"},
                                                       {"beaconInterval", "beacons"},
                                                       {"beaconBytes", "beacons"}};
    for (const auto& [name, traffic] : trafficOf)
    {
        scenario::Require(!options.WasGiven(name) || traffic == settings.traffic,
                          ("--" + name).append(" needs --traffic=").append(traffic));
    }
    settings.takesAllInFile = !options.WasGiven("nodes");
    return settings;
}

NodeContainer
MakeNodesFromFile(const Settings& settings)
{
    scenario::Movements movements = scenario::MovementReader::Read(settings.file);
    const size_t inFile = movements.starts.size();
    const size_t count = settings.takesAllInFile ? inFile : settings.nodes;
    const std::string has = settings.file + " has " + std::to_string(inFile);
    scenario::Require(inFile >= 2, has + " node, and a network needs two");
    scenario::Require(count <= inFile, has + " nodes, which is fewer than --nodes");
    scenario::Require(count <= MOST_NODES, has + " nodes: take at most 65000 with --nodes");
    std::cout << "Format: " << movements.format << '\n';
    NodeContainer nodes;
    nodes.Create(count);
    scenario::Follow(std::move(movements), nodes);
    return nodes;
}

NodeContainer
MakeRandomNodes(uint32_t count)
{
    NodeContainer nodes;
    nodes.Create(count);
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
    return nodes;
}

NetDeviceContainer
InstallRadios(const NodeContainer& nodes, double range)
{
    YansWifiChannelHelper channel;
    channel.SetPropagationDelay("ns3::ConstantSpeedPropagationDelayModel");
    channel.AddPropagationLoss("ns3::RangePropagationLossModel", "MaxRange", DoubleValue(range));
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

void
RunTransfers(const Settings& settings, const NodeContainer& nodes, const NetDeviceContainer& radios)
{
    AodvHelper aodv;
    aodv.Set("EnableHello", BooleanValue(settings.hello));
    // With replies from other nodes, long runs end in a storm of routing packets.
    aodv.Set("DestinationOnly", BooleanValue(true));
    InternetStackHelper internet;
    internet.SetIpv6StackInstall(false);
    internet.SetRoutingHelper(aodv);
    internet.Install(nodes);
    Ipv4AddressHelper("10.1.0.0", "255.255.0.0").Assign(radios);

    scenario::Transfers transfers(settings.bytes);
    auto pick = CreateObject<UniformRandomVariable>();
    for (uint32_t i = 0; i < settings.connections; ++i)
    {
        // They start at even intervals. The last tenth of the run is left for them to finish.
        Simulator::Schedule(Seconds(0.9 * settings.duration * (i + 1) / settings.connections),
                            &StartTransfer, &transfers, pick, settings.reach);
    }

    scenario::Run(settings.duration);
    transfers.Report();
}

} // namespace

int
main(int argc, char* argv[])
{
    const Settings settings = ParseSettings(argc, argv);
    const NodeContainer nodes =
        settings.file.empty() ? MakeRandomNodes(settings.nodes) : MakeNodesFromFile(settings);
    const NetDeviceContainer radios = InstallRadios(nodes, settings.range);
    std::cout << "Nodes: " << nodes.GetN() << '\n';
    if (settings.traffic == "tcp")
    {
        RunTransfers(settings, nodes, radios);
    }
    else
    {
        scenario::Beacons beacons(radios, settings.beaconInterval, settings.beaconBytes,
                                  settings.range);
        scenario::Run(settings.duration);
        beacons.Report();
    }
    Simulator::Destroy();
}
