// SPDX-License-Identifier: GPL-2.0-only

#include "initial-scheduler.h"

#include "ns3/global-value.h"

#include <cstdlib>
#include <sstream>

namespace ns3
{
namespace fastcalendar
{

// GlobalValue has no setter for its initial value. Explicit instantiation may name a private
// member, and the friend function hands it on.
using ValueMember = Ptr<AttributeValue> GlobalValue::*;

ValueMember InitialValueMember();

template <ValueMember MEMBER>
struct InitialValueAccess
{
    friend ValueMember InitialValueMember()
    {
        return MEMBER;
    }
};

template struct InitialValueAccess<&GlobalValue::m_initialValue>;

bool
SetInitialScheduler(const TypeId& type)
{
    for (auto global = GlobalValue::Begin(); global != GlobalValue::End(); ++global)
    {
        if ((*global)->GetName() == "SchedulerType")
        {
            (*global)->*InitialValueMember() = TypeIdValue(type).Copy();
            (*global)->ResetInitialValue();
            return true;
        }
    }
    return false;
}

bool
SelectIfEnvironmentNames(const TypeId& type)
{
    const std::string key = "SchedulerType=";
    const char* variable = std::getenv("NS_GLOBAL_VALUE");
    std::istringstream settings(variable != nullptr ? variable : "");
    for (std::string setting; std::getline(settings, setting, ';');)
    {
        // As in ns-3, the first setting of a name counts.
        if (setting.compare(0, key.size(), key) == 0)
        {
            return setting == key + type.GetName() && SetInitialScheduler(type);
        }
    }
    return false;
}

} // namespace fastcalendar
} // namespace ns3
