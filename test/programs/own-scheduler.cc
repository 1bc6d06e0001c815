// SPDX-License-Identifier: GPL-2.0-only

// A scheduler that a program defines itself, so that its TypeId appears after every library's.

#include "ns3/map-scheduler.h"

namespace ns3
{

struct OwnScheduler : MapScheduler
{
    static TypeId GetTypeId()
    {
        static const TypeId tid =
            TypeId("ns3::OwnScheduler").SetParent<MapScheduler>().AddConstructor<OwnScheduler>();
        return tid;
    }
};

NS_OBJECT_ENSURE_REGISTERED(OwnScheduler);

} // namespace ns3
