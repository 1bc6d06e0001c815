// SPDX-License-Identifier: GPL-2.0-only

// A plugin of schedulers with planted faults, which the tool must catch.

#include "ns3/map-scheduler.h"

#include <thread>

using namespace ns3;

namespace
{

/// From pop number FIRST on, it runs the second of two simultaneous events first.
template <uint64_t FIRST>
class SwapsTies : public MapScheduler
{
  public:
    Event RemoveNext() override
    {
        Event next = MapScheduler::RemoveNext();
        if (++m_pops >= FIRST && !IsEmpty() && PeekNext().key.m_ts == next.key.m_ts)
        {
            const Event first = next;
            next = MapScheduler::RemoveNext();
            Insert(first);
        }
        return next;
    }

  private:
    uint64_t m_pops = 0;
};

template <uint64_t WHICH>
class LosesAnEvent : public MapScheduler
{
  public:
    void Insert(const Event& ev) override
    {
        if (++m_inserts != WHICH)
        {
            MapScheduler::Insert(ev);
        }
    }

  private:
    uint64_t m_inserts = 0;
};

class Collapses : public MapScheduler
{
  public:
    void Insert(const Event& ev) override
    {
        std::this_thread::sleep_for(std::chrono::milliseconds(1));
        MapScheduler::Insert(ev);
    }
};

template <typename Kind>
void
Register(const char* name)
{
    TypeId(name).SetParent<Scheduler>().AddConstructor<Kind>();
}

const bool REGISTERED [[maybe_unused]] = [] {
    Register<SwapsTies<1>>("SwapsTies");
    Register<SwapsTies<2500000>>("SwapsTiesLate");
    Register<LosesAnEvent<500>>("LosesAnEvent");
    Register<LosesAnEvent<1>>("LosesTheFirstEvent");
    Register<Collapses>("Collapses");
    return true;
}();

} // namespace
