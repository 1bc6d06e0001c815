// SPDX-License-Identifier: GPL-2.0-only

// A short check for ns-3's test.py. The main tests are the Boost.Test programs beside this folder.

#include "ns3/fast-calendar-scheduler.h"
#include "ns3/map-scheduler.h"
#include "ns3/test.h"

#include <random>

namespace ns3
{
namespace
{

class SameOrderAsMap : public TestCase
{
  public:
    SameOrderAsMap()
        : TestCase("Events pop in MapScheduler's order")
    {
    }

  private:
    void DoRun() override
    {
        const Ptr<Scheduler> ours = CreateObject<FastCalendarScheduler>();
        const Ptr<Scheduler> map = CreateObject<MapScheduler>();
        std::mt19937 random(1);
        uint64_t now = 0;
        for (uint32_t uid = 0; uid < 50000 || !map->IsEmpty(); ++uid)
        {
            if (uid < 50000)
            {
                const Scheduler::Event ev{nullptr, {now + random() % 10000, uid, 0}};
                ours->Insert(ev);
                map->Insert(ev);
            }
            if (uid >= 5000)
            {
                const Scheduler::EventKey expected = map->RemoveNext().key;
                const uint32_t actual = ours->RemoveNext().key.m_uid;
                NS_TEST_ASSERT_MSG_EQ(actual, expected.m_uid, "The order differs");
                now = expected.m_ts;
            }
        }
        NS_TEST_ASSERT_MSG_EQ(ours->IsEmpty(), true, "Events are left over");
    }
};

class FastCalendarTestSuite : public TestSuite
{
  public:
    FastCalendarTestSuite()
        : TestSuite("fast-calendar")
    {
        AddTestCase(new SameOrderAsMap);
    }
};

FastCalendarTestSuite g_suite;

} // namespace
} // namespace ns3
