// SPDX-License-Identifier: GPL-2.0-only

#ifndef FAST_CALENDAR_STAND_IN_SCHEDULER_H
#define FAST_CALENDAR_STAND_IN_SCHEDULER_H

// With this header the queue builds without ns-3, and with a type of uid that a test chooses.

#include <cstdint>

namespace ns3
{

/// A 32-bit uid that counts how often it is copied or read, and so every move of an event and
/// every comparison of two, whatever the queue itself admits to.
class CountedUid
{
  public:
    static uint64_t& Touches()
    {
        static uint64_t touches = 0;
        return touches;
    }

    CountedUid() = default;

    constexpr CountedUid(uint64_t value)
        : m_value(static_cast<uint32_t>(value))
    {
    }

    CountedUid(const CountedUid& other)
        : m_value(other.m_value)
    {
        ++Touches();
    }

    CountedUid& operator=(const CountedUid& other) // NOLINT(bugprone-unhandled-self-assignment)
    {
        m_value = other.m_value;
        ++Touches();
        return *this;
    }

    // These two serve the queue's field-by-field copies.

    CountedUid(const volatile CountedUid& other)
        : m_value(other.m_value)
    {
        ++Touches();
    }

    void operator=(const CountedUid& other) volatile // NOLINT(misc-unconventional-assign-operator)
    {
        m_value = other.m_value;
        ++Touches();
    }

    operator uint64_t() const
    {
        ++Touches();
        return m_value;
    }

  private:
    uint32_t m_value;
};

#ifndef TEST_UID
#define TEST_UID uint32_t
#endif

class EventImpl;

struct Scheduler
{
    struct EventKey
    {
        uint64_t m_ts;
        TEST_UID m_uid;
        uint32_t m_context;
    };

    struct Event
    {
        EventImpl* impl;
        EventKey key;
    };
};

} // namespace ns3

#endif
