// SPDX-License-Identifier: GPL-2.0-only

#ifndef FAST_CALENDAR_SELECTION_H
#define FAST_CALENDAR_SELECTION_H

#include "ns3/type-id.h"

// Makes the global SchedulerType take effect. On its own, ns-3 reads NS_GLOBAL_VALUE before a
// plugin's type exists, and reads the global only once, when it makes the simulator.
namespace ns3
{
namespace fastcalendar
{

/// Every way to set or read a global goes through its checker. This one accepts what ns-3's does,
/// and applies a change to or from our scheduler to a simulator that exists already.
class SchedulerTypeChecker : public TypeIdChecker
{
  public:
    explicit SchedulerTypeChecker(const TypeId& ours);

    bool Check(const AttributeValue& value) const override;
    std::string GetValueTypeName() const override;
    bool HasUnderlyingTypeInformation() const override;
    std::string GetUnderlyingTypeInformation() const override;
    Ptr<AttributeValue> Create() const override;
    bool Copy(const AttributeValue& source, AttributeValue& destination) const override;

  protected:
    /// Called just before SchedulerType becomes `type`.
    virtual void BeforeSet(const TypeId& type) const;

    const TypeId m_ours;

  private:
    const Ptr<const AttributeChecker> m_plain;
};

/// Puts `checker` in the place of SchedulerType's own.
void WatchSchedulerType(const Ptr<const SchedulerTypeChecker>& checker);

/// Makes `type` the value of SchedulerType, now and after every Config::Reset().
void SetInitialScheduler(const TypeId& type);

/// Unlike every call of Simulator, this never makes one, which would fix its implementation type.
bool SimulatorExists();

/// Moves the pending events to a new scheduler of this type, if a simulator exists.
void TakeOverSimulator(const TypeId& type);

/// To be called as the library loads. Returns false, and does nothing, if ns-3 has not made the
/// global yet: that happens in a static program that links this module before the core.
bool EnableSelection(const TypeId& ours);

} // namespace fastcalendar
} // namespace ns3

#endif
