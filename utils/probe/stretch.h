// SPDX-License-Identifier: GPL-2.0-only

#ifndef FAST_CALENDAR_STRETCH_H
#define FAST_CALENDAR_STRETCH_H

#include "event-identity.h"
#include "evidence.h"

namespace ns3::fastcalendar
{

/// A closer look at one stretch of a process's calls on its scheduler. In its file the calls
/// follow. Plain data.
struct Stretch
{
    struct Event
    {
        EventRecord record;
        uint64_t number; ///< Among those that ran, from 1. It is 0 for one that did not run.
        size_t type;     ///< An index into `types`.
    };

    enum Kind : uint8_t
    {
        INSERT,
        REMOVE,
        POP
    };

    struct Call
    {
        Kind kind;
        Event event;
        Event caller; ///< The last that had begun to run in this simulation.
    };

    uint64_t courseAtStart;
    uint64_t calls;
    BoundedList<EventIdentity, 512> types;
};

constexpr const char* STRETCH_SUFFIX = ".stretch";

} // namespace ns3::fastcalendar

#endif
