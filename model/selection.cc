// SPDX-License-Identifier: GPL-2.0-only

#include "selection.h"

#include "ns3/global-value.h"
#include "ns3/log.h"
#include "ns3/object-factory.h"
#include "ns3/simulator.h"

#include <cstdlib>
#include <sstream>

namespace ns3
{
namespace fastcalendar
{

// GlobalValue has no setter for its initial value or its checker. Explicit instantiation may name
// a private member, and the friend functions hand it on.
using ValueMember = Ptr<AttributeValue> GlobalValue::*;
using CheckerMember = Ptr<const AttributeChecker> GlobalValue::*;

ValueMember InitialValueOfGlobal();
CheckerMember CheckerOfGlobal();

template <ValueMember INITIAL_VALUE, CheckerMember CHECKER>
struct GlobalValueAccess
{
    friend ValueMember InitialValueOfGlobal()
    {
        return INITIAL_VALUE;
    }

    friend CheckerMember CheckerOfGlobal()
    {
        return CHECKER;
    }
};

template struct GlobalValueAccess<&GlobalValue::m_initialValue, &GlobalValue::m_checker>;

namespace
{

GlobalValue*
FindSchedulerType()
{
    for (auto global = GlobalValue::Begin(); global != GlobalValue::End(); ++global)
    {
        if ((*global)->GetName() == "SchedulerType")
        {
            return *global;
        }
    }
    return nullptr;
}

bool
EnvironmentNames(const TypeId& type)
{
    const std::string key = "SchedulerType=";
    const char* variable = std::getenv("NS_GLOBAL_VALUE");
    std::istringstream settings(variable != nullptr ? variable : "");
    for (std::string setting; std::getline(settings, setting, ';');)
    {
        // As in ns-3, the first setting of a name counts.
        if (setting.compare(0, key.size(), key) == 0)
        {
            return setting == key + type.GetName();
        }
    }
    return false;
}

} // namespace

SchedulerTypeChecker::SchedulerTypeChecker(const TypeId& ours)
    : m_ours(ours),
      m_plain(MakeTypeIdChecker())
{
}

bool
SchedulerTypeChecker::Check(const AttributeValue& value) const
{
    const auto* type = dynamic_cast<const TypeIdValue*>(&value);
    if (type != nullptr)
    {
        BeforeSet(type->Get());
    }
    return type != nullptr;
}

void
SchedulerTypeChecker::BeforeSet(const TypeId& type) const
{
    TypeIdValue previous;
    FindSchedulerType()->GetValue(previous);
    // A change away from ours counts too, or the last choice would lose to an earlier one.
    if (type == m_ours || previous.Get() == m_ours)
    {
        TakeOverSimulator(type);
    }
}

std::string
SchedulerTypeChecker::GetValueTypeName() const
{
    return m_plain->GetValueTypeName();
}

bool
SchedulerTypeChecker::HasUnderlyingTypeInformation() const
{
    return m_plain->HasUnderlyingTypeInformation();
}

std::string
SchedulerTypeChecker::GetUnderlyingTypeInformation() const
{
    return m_plain->GetUnderlyingTypeInformation();
}

Ptr<AttributeValue>
SchedulerTypeChecker::Create() const
{
    return m_plain->Create();
}

bool
SchedulerTypeChecker::Copy(const AttributeValue& source, AttributeValue& destination) const
{
    return m_plain->Copy(source, destination);
}

void
WatchSchedulerType(const Ptr<const SchedulerTypeChecker>& checker)
{
    FindSchedulerType()->*CheckerOfGlobal() = checker;
}

void
SetInitialScheduler(const TypeId& type)
{
    GlobalValue* global = FindSchedulerType();
    global->*InitialValueOfGlobal() = TypeIdValue(type).Copy();
    global->ResetInitialValue();
}

bool
SimulatorExists()
{
    // Simulator sets two log printers for as long as it exists. Programs set the time's themselves.
    return LogGetNodePrinter() != nullptr;
}

void
TakeOverSimulator(const TypeId& type)
{
    if (SimulatorExists())
    {
        ObjectFactory factory;
        factory.SetTypeId(type);
        Simulator::SetScheduler(factory);
    }
}

bool
EnableSelection(const TypeId& ours)
{
    if (FindSchedulerType() == nullptr)
    {
        return false;
    }
    WatchSchedulerType(ns3::Create<SchedulerTypeChecker>(ours));
    if (EnvironmentNames(ours))
    {
        SetInitialScheduler(ours);
        TakeOverSimulator(ours);
    }
    return true;
}

} // namespace fastcalendar
} // namespace ns3
