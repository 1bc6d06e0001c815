// SPDX-License-Identifier: GPL-2.0-only

#ifndef FAST_CALENDAR_BEACONS_H
#define FAST_CALENDAR_BEACONS_H

#include "ns3/core-module.h"
#include "ns3/mobility-model.h"
#include "ns3/network-module.h"

#include <cstring>
#include <iostream>

namespace scenario
{

/// Periodic one-hop broadcasts, as vehicles send, and a count of who hears them.
class Beacons
{
  public:
    /// A beacon holds the time at which it was made.
    static constexpr uint32_t FEWEST_BYTES = sizeof(double);
    /// Fits in one Wi-Fi frame.
    static constexpr uint32_t MOST_BYTES = 2000;

    Beacons(const ns3::NetDeviceContainer& radios, double interval, uint32_t bytes, double range)
        : m_interval(interval),
          m_range(range),
          m_payload(bytes)
    {
        using namespace ns3;
        for (auto radio = radios.Begin(); radio != radios.End(); ++radio)
        {
            const Ptr<Node> node = (*radio)->GetNode();
            m_places.push_back(node->GetObject<MobilityModel>());
            (*radio)->SetReceiveCallback(MakeCallback(&Beacons::Receive, this));
            Simulator::ScheduleWithContext(node->GetId(), Seconds(m_random->GetValue(0, interval)),
                                           &Beacons::Send, this, *radio, m_places.back());
        }
    }

    Beacons(const Beacons&) = delete;
    Beacons& operator=(const Beacons&) = delete;

    void Report() const
    {
        std::cout << "Beacons sent: " << m_sent << "\nReceptions: " << m_received << " of "
                  << m_inRange << " in range\n";
        if (m_inRange > 0)
        {
            const auto inRange = static_cast<double>(m_inRange);
            std::cout << "Delivery ratio: " << static_cast<double>(m_received) / inRange
                      << "\nMean neighbours: " << inRange / static_cast<double>(m_sent) << '\n';
        }
        if (m_received > 0)
        {
            std::cout << "Mean delay: " << 1000 * m_totalDelay / static_cast<double>(m_received)
                      << " ms\n";
        }
    }

  private:
    /// The EtherType of WAVE's short messages.
    static constexpr uint16_t PROTOCOL = 0x88DC;
    /// Each interval varies by this part, or two nodes that collide once would do so for ever.
    static constexpr double JITTER = 0.05;

    void Send(const ns3::Ptr<ns3::NetDevice>& radio, const ns3::Ptr<ns3::MobilityModel>& place)
    {
        using namespace ns3;
        ++m_sent;
        const Vector here = place->GetPosition();
        for (const auto& other : m_places)
        {
            m_inRange += other != place && CalculateDistance(here, other->GetPosition()) <= m_range;
        }
        const double now = Simulator::Now().GetSeconds();
        std::memcpy(m_payload.data(), &now, sizeof now);
        radio->Send(Create<Packet>(m_payload.data(), m_payload.size()), radio->GetBroadcast(),
                    PROTOCOL);
        Simulator::Schedule(Seconds(m_interval * m_random->GetValue(1 - JITTER, 1 + JITTER)),
                            &Beacons::Send, this, radio, place);
    }

    // NOLINTBEGIN(performance-unnecessary-value-param): ns-3 fixes the signature
    bool Receive(ns3::Ptr<ns3::NetDevice> /* radio */, ns3::Ptr<const ns3::Packet> packet,
                 uint16_t /* protocol */, const ns3::Address& /* sender */)
    // NOLINTEND(performance-unnecessary-value-param)
    {
        double made = 0;
        packet->CopyData(reinterpret_cast<uint8_t*>(&made), sizeof made);
        m_totalDelay += ns3::Simulator::Now().GetSeconds() - made;
        ++m_received;
        return true;
    }

    double m_interval;
    double m_range;
    std::vector<uint8_t> m_payload;
    std::vector<ns3::Ptr<ns3::MobilityModel>> m_places;
    ns3::Ptr<ns3::UniformRandomVariable> m_random = ns3::CreateObject<ns3::UniformRandomVariable>();
    uint64_t m_sent = 0;
    uint64_t m_inRange = 0; ///< The nodes in range of each beacon as it was made, added up.
    uint64_t m_received = 0;
    double m_totalDelay = 0;
};

} // namespace scenario

#endif
