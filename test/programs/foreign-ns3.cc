// SPDX-License-Identifier: GPL-2.0-only

// Looks enough like an ns-3 that the probe cannot enter: built in, or exported as another core's.

#include <cstdio>

namespace ns3
{
struct Simulator
{
    static void Destroy();
};

void
Simulator::Destroy()
{
    std::puts("ns3::DefaultSimulatorImpl");
}
} // namespace ns3

int
main()
{
    ns3::Simulator::Destroy();
}
