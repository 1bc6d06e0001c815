// SPDX-License-Identifier: GPL-2.0-only

#include "selection.h"

#include "ns3/global-value.h"
#include "ns3/log.h"
#include "ns3/object-factory.h"
#include "ns3/simulator-impl.h"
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

/// Every way to set a global asks its checker first. This one accepts what ns-3's does, and applies
/// a change to or from our scheduler to a simulator that exists already.
class WatchfulChecker : public TypeIdChecker
{
  public:
    WatchfulChecker(const GlobalValue* global, const TypeId& ours)
        : m_global(global),
          m_plain(global->GetChecker()),
          m_ours(ours)
    {
    }

    bool Check(const AttributeValue& value) const override
    {
        const auto* next = dynamic_cast<const TypeIdValue*>(&value);
        TypeIdValue previous;
        m_global->GetValue(previous);
        // A change away from ours counts too, or the last choice would lose to an earlier one.
        if (next != nullptr && (next->Get() == m_ours || previous.Get() == m_ours))
        {
            TakeOverSimulator(next->Get());
        }
        return m_plain->Check(value);
    }

    std::string GetValueTypeName() const override
    {
        return m_plain->GetValueTypeName();
    }

    bool HasUnderlyingTypeInformation() const override
    {
        return m_plain->HasUnderlyingTypeInformation();
    }

    std::string GetUnderlyingTypeInformation() const override
    {
        return m_plain->GetUnderlyingTypeInformation();
    }

    Ptr<AttributeValue> Create() const override
    {
        return m_plain->Create();
    }

    bool Copy(const AttributeValue& source, AttributeValue& destination) const override
    {
        return m_plain->Copy(source, destination);
    }

  private:
    const GlobalValue* m_global;
    Ptr<const AttributeChecker> m_plain;
    TypeId m_ours;
};

} // namespace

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
        Simulator::GetImplementation()->SetScheduler(factory);
    }
}

bool
EnableSelection(const TypeId& ours)
{
    GlobalValue* global = FindSchedulerType();
    if (global == nullptr)
    {
        return false;
    }
    global->*CheckerOfGlobal() = Create<WatchfulChecker>(global, ours);
    if (EnvironmentNames(ours))
    {
        SetInitialScheduler(ours);
        TakeOverSimulator(ours);
    }
    return true;
}

} // namespace fastcalendar
} // namespace ns3
