// SPDX-License-Identifier: GPL-2.0-only

#ifndef FAST_CALENDAR_STAND_IN_SCHEDULER_H
#define FAST_CALENDAR_STAND_IN_SCHEDULER_H

// The queue takes only the uid's type from ns-3. With this header it builds without ns-3, and with
// a type of a test's choice.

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

struct Scheduler
{
    struct EventKey
    {
        TEST_UID m_uid;
    };
};

} // namespace ns3

#endif
