// SPDX-License-Identifier: GPL-2.0-only

// A crowd: many nodes on one of ns-3's mobility models, each with a periodic beacon timer.
// There is no radio, so events are cheap and the queue is a large part of the run.

#include "scenario.h"

#include "ns3/mobility-module.h"
#include "ns3/node-container.h"

using namespace ns3;

namespace
{

constexpr double SQUARE_METRES_PER_NODE = 100;

struct Counts
{
    uint64_t beacons = 0;
};

void
Beacon(Counts* counts, const Time& period)
{
    ++counts->beacons;
    Simulator::Schedule(period, &Beacon, counts, period);
}

MobilityHelper
MakeMobility(const std::string& model, double side)
{
    auto field = CreateObject<RandomRectanglePositionAllocator>();
    field->SetAttribute("X", scenario::Uniform(0, side));
    field->SetAttribute("Y", scenario::Uniform(0, side));
    // One generator serves all nodes: a million of them would only fill the memory.
    auto speed = CreateObject<UniformRandomVariable>();
    speed->SetAttribute("Min", DoubleValue(0.5));
    speed->SetAttribute("Max", DoubleValue(2));
    const RectangleValue bounds(Rectangle(0, side, 0, side));

    MobilityHelper mobility;
    mobility.SetPositionAllocator(field);
    if (model == "walk")
    {
        auto direction = CreateObject<UniformRandomVariable>();
        direction->SetAttribute("Max", DoubleValue(2 * M_PI));
        mobility.SetMobilityModel("ns3::RandomWalk2dMobilityModel", "Speed", PointerValue(speed),
                                  "Direction", PointerValue(direction), "Bounds", bounds);
    }
    else if (model == "direction")
    {
        mobility.SetMobilityModel("ns3::RandomDirection2dMobilityModel", "Speed",
                                  PointerValue(speed), "Bounds", bounds);
    }
    else
    {
        mobility.SetMobilityModel("ns3::RandomWaypointMobilityModel", "Speed", PointerValue(speed),
                                  "PositionAllocator", PointerValue(field));
    }
    return mobility;
}

} // namespace

int
main(int argc, char* argv[])
{
    uint32_t nodeCount = 10000;
    double duration = 30;
    double period = 1;
    std::string model = "walk";
    scenario::Options options;
    options.Add("nodes", "Number of nodes", nodeCount, 1, 1e7);
    scenario::AddDuration(options, duration);
    options.Add("period", "Mean seconds between a node's beacons", period, 1e-6,
                scenario::LONGEST_SECONDS);
    options.Add("model", "Mobility: walk, direction or waypoint", model,
                {"walk", "direction", "waypoint"});
    options.Parse(argc, argv);

    const MobilityHelper mobility =
        MakeMobility(model, std::sqrt(SQUARE_METRES_PER_NODE * nodeCount));
    NodeContainer nodes;
    nodes.Create(nodeCount);
    mobility.Install(nodes);

    Counts counts;
    auto random = CreateObject<UniformRandomVariable>();
    for (uint32_t id = 0; id < nodeCount; ++id)
    {
        const Time phase = Seconds(random->GetValue(0, period));
        const Time ownPeriod = Seconds(period * random->GetValue(0.9, 1.1));
        Simulator::ScheduleWithContext(id, phase, &Beacon, &counts, ownPeriod);
    }

    scenario::Run(duration);
    double sumOfX = 0;
    for (auto node = nodes.Begin(); node != nodes.End(); ++node)
    {
        sumOfX += (*node)->GetObject<MobilityModel>()->GetPosition().x;
    }
    std::cout << "Beacons: " << counts.beacons << "\nMean x: " << sumOfX / nodeCount << " m\n";
    Simulator::Destroy();
}
