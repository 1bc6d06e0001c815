// SPDX-License-Identifier: GPL-2.0-only

// LTE cells with saturated terminals. Nearly half of the events have no delay, and the radio models
// cost far more than the queue, so a faster one gains little here.

#include "scenario.h"

#include "ns3/eps-bearer.h"
#include "ns3/lte-helper.h"
#include "ns3/mobility-module.h"

using namespace ns3;

int
main(int argc, char* argv[])
{
    uint32_t cells = 3;
    uint32_t terminals = 10;
    double duration = 2;
    scenario::Options options;
    options.Add("cells", "Number of cells", cells, 1, 1000);
    options.Add("terminals", "Terminals in each cell", terminals, 1, 100);
    scenario::AddDuration(options, duration);
    Config::SetDefault("ns3::LteEnbRrc::SrsPeriodicity", UintegerValue(160));
    options.Parse(argc, argv);

    auto lte = CreateObject<LteHelper>();
    for (uint32_t cell = 0; cell < cells; ++cell)
    {
        NodeContainer station;
        NodeContainer handsets;
        station.Create(1);
        handsets.Create(terminals);
        auto disc = CreateObject<UniformDiscPositionAllocator>();
        disc->SetX(1000.0 * cell);
        disc->SetRho(300);
        MobilityHelper mobility;
        mobility.SetPositionAllocator(disc);
        mobility.Install(NodeContainer(station, handsets));

        const NetDeviceContainer base = lte->InstallEnbDevice(station);
        const NetDeviceContainer devices = lte->InstallUeDevice(handsets);
        lte->Attach(devices, base.Get(0));
        lte->ActivateDataRadioBearer(devices, EpsBearer(EpsBearer::NGBR_VIDEO_TCP_DEFAULT));
    }

    scenario::Run(duration);
    Simulator::Destroy();
}
