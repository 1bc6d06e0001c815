// SPDX-License-Identifier: GPL-2.0-only

#include "schedulers.h"

#include "ns3/log.h"
#include "ns3/scheduler.h"

#include <algorithm>
#include <sstream>

namespace ns3::fastcalendar
{

std::vector<std::string>
StockSchedulers()
{
    std::vector<std::string> names;
    for (const char* name : {MAP, HEAP, "ns3::PriorityQueueScheduler", "ns3::CalendarScheduler"})
    {
        if (TypeId type; TypeId::LookupByNameFailSafe(name, &type))
        {
            names.emplace_back(name);
        }
    }
    return names;
}

std::vector<std::string>
OursAnd(const std::vector<std::string>& named, const std::vector<std::string>& usual)
{
    std::vector<std::string> all{OURS};
    for (const std::string& name : named.empty() ? usual : named)
    {
        if (std::find(all.begin(), all.end(), name) == all.end())
        {
            all.push_back(name);
        }
    }
    return all;
}

ObjectFactory
FactoryFor(const std::string& name)
{
    TypeId type;
    if (!TypeId::LookupByNameFailSafe(name, &type) || !type.IsChildOf(Scheduler::GetTypeId()) ||
        !type.HasConstructor())
    {
        throw std::runtime_error("no scheduler has the TypeId " + name +
                                 "; if it is a plugin, name its library in LD_PRELOAD");
    }
    ObjectFactory factory;
    factory.SetTypeId(type);
    return factory;
}

bool
Ns3HasLogging()
{
    const std::ostringstream captured;
    std::streambuf* const original = std::clog.rdbuf(captured.rdbuf());
    LogComponentEnable("HeapScheduler", LOG_LEVEL_ALL);
    FactoryFor(HEAP).Create<Scheduler>();
    LogComponentDisable("HeapScheduler", LOG_LEVEL_ALL);
    std::clog.rdbuf(original);
    return !captured.str().empty();
}

} // namespace ns3::fastcalendar
