// SPDX-License-Identifier: GPL-2.0-only

#include "program-choice.h"

#include "ns3/global-value.h"
#include "ns3/map-scheduler.h"

#include <algorithm>

namespace ns3::fastcalendar
{

// Explicit instantiation may name a private member, and the friend functions hand it on.
using GlobalValueMember = Ptr<AttributeValue> GlobalValue::*;

std::vector<GlobalValue*>& AllGlobals();
bool WasSet(const GlobalValue& global);

template <std::vector<GlobalValue*>* (*ALL)(), GlobalValueMember INITIAL, GlobalValueMember CURRENT>
struct GlobalsAccess
{
    friend std::vector<GlobalValue*>& AllGlobals()
    {
        return *ALL();
    }

    friend bool WasSet(const GlobalValue& global)
    {
        return global.*CURRENT != global.*INITIAL;
    }
};

template struct GlobalsAccess<&GlobalValue::GetVector, &GlobalValue::m_initialValue,
                              &GlobalValue::m_currentValue>;

namespace
{

const GlobalValue* g_standIn = nullptr;

} // namespace

void
HideSchedulerType()
{
    std::vector<GlobalValue*>& all = AllGlobals();
    const auto real = std::find_if(all.begin(), all.end(), [](const GlobalValue* global) {
        return global->GetName() == "SchedulerType";
    });
    const auto place = static_cast<size_t>(real - all.begin());
    // It adds itself to the end of the list.
    g_standIn = new GlobalValue("SchedulerType", all[place]->GetHelp(),
                                TypeIdValue(MapScheduler::GetTypeId()), MakeTypeIdChecker());
    all[place] = all.back();
    all.pop_back();
}

std::string
ProgramsChoice()
{
    if (g_standIn == nullptr || !WasSet(*g_standIn))
    {
        return "";
    }
    TypeIdValue choice;
    g_standIn->GetValue(choice);
    return choice.Get().GetName();
}

} // namespace ns3::fastcalendar
