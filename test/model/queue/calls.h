// SPDX-License-Identifier: GPL-2.0-only

#ifndef FAST_CALENDAR_CALLS_H
#define FAST_CALENDAR_CALLS_H

#include "../../../model/queue/queue.h"

// Calls on a queue as the scheduler makes them: the quick half for the mode, and then the rest.
namespace ns3::fastcalendar
{

inline void
InsertInto(Queue& queue, const Entry& entry)
{
    const Mode mode = queue.GetMode();
    if (!(mode == Mode::ARRAY   ? queue.TryInsert<Mode::ARRAY>(entry)
          : mode == Mode::WHEEL ? queue.TryInsert<Mode::WHEEL>(entry)
                                : queue.TryInsert<Mode::LISTS>(entry)))
    {
        queue.Insert(entry);
    }
}

inline Entry
PopFrom(Queue& queue)
{
    const Mode mode = queue.GetMode();
    const Entry* const quick = mode == Mode::ARRAY   ? queue.TryPop<Mode::ARRAY>()
                               : mode == Mode::WHEEL ? queue.TryPop<Mode::WHEEL>()
                                                     : queue.TryPop<Mode::LISTS>();
    return quick != nullptr ? *quick : queue.Pop();
}

} // namespace ns3::fastcalendar

#endif
