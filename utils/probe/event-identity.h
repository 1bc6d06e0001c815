// SPDX-License-Identifier: GPL-2.0-only

#ifndef FAST_CALENDAR_EVENT_IDENTITY_H
#define FAST_CALENDAR_EVENT_IDENTITY_H

#include <array>
#include <cstdint>

namespace ns3::fastcalendar
{

/// What the tool needs to name an event after its process has gone. Plain data.
struct EventIdentity
{
    enum Kind : uint8_t
    {
        TYPE_ONLY,
        FUNCTION, ///< `place` is its address in the file.
        VIRTUAL   ///< `place` is its number in the vtable of the class that the type names.
    };

    Kind kind;
    uint64_t place;
    int64_t fileTime;           ///< When the file was last written: a rebuilt one has other names.
    std::array<char, 512> file; ///< The program or library.
    std::array<char, 832> type; ///< Mangled.
};

} // namespace ns3::fastcalendar

#endif
