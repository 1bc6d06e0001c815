// SPDX-License-Identifier: GPL-2.0-only

#ifndef FAST_CALENDAR_TRANSFERS_H
#define FAST_CALENDAR_TRANSFERS_H

#include "ns3/applications-module.h"
#include "ns3/internet-module.h"

#include <iostream>

namespace scenario
{

/// TCP transfers, and a count of what they deliver.
class Transfers
{
  public:
    /// Ports run from here to the first ephemeral one.
    static constexpr uint32_t FIRST_PORT = 1024;
    static constexpr uint32_t MOST = 49152 - FIRST_PORT;

    /// Each transfer sends `bytes`, or without end if that is zero.
    explicit Transfers(uint64_t bytes)
        : m_bytes(bytes)
    {
    }

    void Add(const ns3::Ptr<ns3::Node>& from, const ns3::Ptr<ns3::Node>& to, const ns3::Time& start)
    {
        using namespace ns3;
        const auto port = static_cast<uint16_t>(FIRST_PORT + m_sinks.GetN());
        const InetSocketAddress address(to->GetObject<Ipv4>()->GetAddress(1, 0).GetLocal(), port);
        m_sinks.Add(PacketSinkHelper("ns3::TcpSocketFactory", address).Install(to));
        BulkSendHelper source("ns3::TcpSocketFactory", address);
        source.SetAttribute("MaxBytes", UintegerValue(m_bytes));
        source.Install(from).Start(start);
    }

    void Report() const
    {
        uint64_t delivered = 0;
        uint32_t complete = 0;
        for (auto sink = m_sinks.Begin(); sink != m_sinks.End(); ++sink)
        {
            const uint64_t received = ns3::DynamicCast<ns3::PacketSink>(*sink)->GetTotalRx();
            delivered += received;
            complete += m_bytes > 0 && received == m_bytes ? 1 : 0;
        }
        std::cout << "Delivered bytes: " << delivered << '\n'
                  << "Complete transfers: " << complete << " of " << m_sinks.GetN() << '\n';
        const double offered = static_cast<double>(m_bytes) * m_sinks.GetN();
        if (offered > 0)
        {
            std::cout << "Delivery ratio: " << static_cast<double>(delivered) / offered << '\n';
        }
    }

  private:
    uint64_t m_bytes;
    ns3::ApplicationContainer m_sinks;
};

} // namespace scenario

#endif
