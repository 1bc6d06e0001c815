// SPDX-License-Identifier: GPL-2.0-only

#include "yardsticks.h"

#include "../../../../model/queue/storage/bits.h"

#include "ns3/fatal-error.h"
#include "ns3/scheduler.h"

#include <array>
#include <boost/heap/d_ary_heap.hpp>
#include <utility>

namespace ns3::fastcalendar
{
namespace
{

/// Reads a fresh event without stalling on the caller's stores.
void
CopyFields(Scheduler::Event& to, const volatile Scheduler::Event& from)
{
    to.impl = from.impl;
    to.key.m_ts = from.key.m_ts;
    to.key.m_uid = from.key.m_uid;
    to.key.m_context = from.key.m_context;
}

/// The benchmark gives a yardstick no load that needs an operation it lacks.
class Yardstick : public Scheduler
{
  public:
    Event PeekNext() const override
    {
        NS_FATAL_ERROR("this yardstick cannot peek");
    }

    void Remove(const Event& /* ev */) override
    {
        NS_FATAL_ERROR("this yardstick cannot remove");
    }
};

class BoostHeap : public Yardstick
{
  public:
    void Insert(const Event& ev) override
    {
        m_heap.push(ev);
    }

    bool IsEmpty() const override
    {
        return m_heap.empty();
    }

    Event PeekNext() const override
    {
        return m_heap.top();
    }

    Event RemoveNext() override
    {
        const Event next = m_heap.top();
        m_heap.pop();
        return next;
    }

  private:
    struct Later
    {
        bool operator()(const Event& a, const Event& b) const
        {
            return b.key < a.key;
        }
    };

    boost::heap::d_ary_heap<Event, boost::heap::arity<4>, boost::heap::compare<Later>> m_heap;
};

/// After Ahuja, Mehlhorn, Orlin and Tarjan (1990). An event waits in the list for the highest bit
/// in which it differs from the last one popped. The lists keep ties in order of arrival.
class RadixHeap : public Yardstick
{
  public:
    RadixHeap()
    {
        m_least.fill(UINT64_MAX);
    }

    void Insert(const Event& ev) override
    {
        File(ev, m_last, m_occupied);
    }

    bool IsEmpty() const override
    {
        return m_occupied == 0 && m_head == m_lists[0].size();
    }

    Event RemoveNext() override
    {
        if (m_head < m_lists[0].size())
        {
            return m_lists[0][m_head++];
        }
        m_lists[0].clear();
        m_head = 0;
        const auto level = static_cast<size_t>(__builtin_ctzll(m_occupied)) + 1;
        std::vector<Event>& list = m_lists[level];
        m_occupied &= m_occupied - 1;
        m_last = std::exchange(m_least[level], UINT64_MAX);
        if (list.size() == 1)
        {
            const Event only = list[0];
            list.clear();
            return only;
        }
        // In locals, which the stores to the lists cannot alias.
        const uint64_t last = m_last;
        uint64_t occupied = m_occupied;
        for (const Event& ev : list)
        {
            File(ev, last, occupied);
        }
        m_occupied = occupied;
        list.clear();
        return m_lists[0][m_head++];
    }

  private:
    void File(const Event& ev, uint64_t last, uint64_t& occupied)
    {
        const uint64_t ts = ev.key.m_ts;
        const unsigned level = BitWidth(ts ^ last);
        m_lists[level].push_back(ev);
        m_least[level] = std::min(m_least[level], ts);
        occupied |= uint64_t{level != 0 ? 1U : 0U} << ((level - 1) % 64);
    }

    std::array<std::vector<Event>, 65> m_lists;
    std::array<uint64_t, 65> m_least{};
    uint64_t m_occupied = 0;
    uint64_t m_last = 0;
    size_t m_head = 0;
};

/// First in, first out. It orders nothing, so it shows what the harness itself costs.
class UnorderedRing : public Yardstick
{
  public:
    void Insert(const Event& ev) override
    {
        if (m_tail - m_head > m_mask)
        {
            // Each event is in both halves then, and so at its index under the new mask.
            m_events.resize(2 * (m_mask + 1));
            std::copy_n(m_events.data(), m_mask + 1, m_events.data() + m_mask + 1);
            m_mask = m_events.size() - 1;
        }
        CopyFields(m_events[m_tail++ & m_mask], ev);
    }

    bool IsEmpty() const override
    {
        return m_head == m_tail;
    }

    Event PeekNext() const override
    {
        return m_events[m_head & m_mask];
    }

    Event RemoveNext() override
    {
        return m_events[m_head++ & m_mask];
    }

    void Remove(const Event& /* ev */) override
    {
        ++m_head;
    }

  private:
    std::vector<Event> m_events{1};
    size_t m_mask = 0;
    size_t m_head = 0;
    size_t m_tail = 0;
};

template <typename Kind>
void
Register(const char* name)
{
    TypeId(name).SetParent<Scheduler>().AddConstructor<Kind>();
}

} // namespace

void
RegisterYardsticks()
{
    Register<BoostHeap>(BOOST_HEAP);
    Register<RadixHeap>(RADIX_HEAP);
    Register<UnorderedRing>(RING);
}

} // namespace ns3::fastcalendar
