// SPDX-License-Identifier: GPL-2.0-only

#ifndef FAST_CALENDAR_DESCRIPTOR_H
#define FAST_CALENDAR_DESCRIPTOR_H

#include <unistd.h>
#include <utility>

namespace ns3::fastcalendar
{

/// Owns a file descriptor.
class Descriptor
{
  public:
    explicit Descriptor(int number = -1)
        : m_number(number)
    {
    }

    Descriptor(Descriptor&& other) noexcept
        : m_number(std::exchange(other.m_number, -1))
    {
    }

    Descriptor& operator=(Descriptor other) noexcept
    {
        std::swap(m_number, other.m_number);
        return *this;
    }

    ~Descriptor()
    {
        if (IsOpen())
        {
            close(m_number);
        }
    }

    int Get() const
    {
        return m_number;
    }

    bool IsOpen() const
    {
        return m_number >= 0;
    }

  private:
    int m_number;
};

} // namespace ns3::fastcalendar

#endif
