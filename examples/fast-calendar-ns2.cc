// SPDX-License-Identifier: GPL-2.0-only

// Nodes without radios that follow a movement file, in ns-2's format or BonnMotion's. Every move is
// queued at time 0, which is the load that made ns-2's own calendar queue grow to 256K buckets.

#include "movements.h"
#include "scenario.h"

using namespace ns3;

namespace
{

void
CountChange(uint64_t* changes,
            Ptr<const MobilityModel> /* model */) // NOLINT(performance-unnecessary-value-param)
{
    ++*changes;
}

} // namespace

int
main(int argc, char* argv[])
{
    std::string path;
    double duration = 0;
    scenario::Options options;
    options.Add("file", "The movement file, in ns-2's format or BonnMotion's", path);
    options.Add("duration", "Simulated seconds; 0 runs to the last move", duration, 0,
                scenario::LONGEST_SECONDS);
    options.Parse(argc, argv);
    scenario::Require(!path.empty(), "name a movement file with --file");

    scenario::Movements movements = scenario::MovementReader::Read(path);
    std::cout << "Format: " << movements.format << '\n';
    NodeContainer nodes;
    nodes.Create(movements.starts.size());
    scenario::Follow(std::move(movements), nodes);

    uint64_t changes = 0;
    for (auto node = nodes.Begin(); node != nodes.End(); ++node)
    {
        (*node)->GetObject<MobilityModel>()->TraceConnectWithoutContext(
            "CourseChange", MakeBoundCallback(&CountChange, &changes));
    }

    scenario::Run(duration);
    Vector sum;
    for (auto node = nodes.Begin(); node != nodes.End(); ++node)
    {
        sum = sum + (*node)->GetObject<MobilityModel>()->GetPosition();
    }
    const double count = nodes.GetN();
    std::cout << "Nodes: " << nodes.GetN() << "\nCourse changes: " << changes
              << "\nMean x: " << sum.x / count << " m\nMean y: " << sum.y / count
              << " m\nMean z: " << sum.z / count << " m\n";
    Simulator::Destroy();
}
