// SPDX-License-Identifier: GPL-2.0-only

#ifndef FAST_CALENDAR_LINKS_H
#define FAST_CALENDAR_LINKS_H

#include "ns3/ipv4-address-helper.h"
#include "ns3/point-to-point-helper.h"
#include "ns3/string.h"

namespace scenario
{

/// Joins two nodes by a wire, which becomes a network of its own.
inline void
Link(const ns3::NodeContainer& ends, const char* rate, const ns3::Time& delay,
     ns3::Ipv4AddressHelper& addresses)
{
    ns3::PointToPointHelper wire;
    wire.SetDeviceAttribute("DataRate", ns3::StringValue(rate));
    wire.SetChannelAttribute("Delay", ns3::TimeValue(delay));
    addresses.Assign(wire.Install(ends));
    addresses.NewNetwork();
}

} // namespace scenario

#endif
