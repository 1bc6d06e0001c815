// SPDX-License-Identifier: GPL-2.0-only

#ifndef FAST_CALENDAR_EFFORT_H
#define FAST_CALENDAR_EFFORT_H

#include "calendar/context.h"

namespace ns3
{
namespace fastcalendar
{

/// All that a queue has done so far.
struct Effort
{
    uint64_t events; ///< The measure of time: each event is inserted once, and leaves once.
    size_t population;
    size_t wheelCapacity;
    QueueWork work;
};

/// What the work between two moments cost for each event. Costs are roughly nanoseconds, but come
/// from counts and fixed prices, never from a clock. A wrong price can only make the queue slow.
struct Bill
{
    double events;    ///< How many there were, and at least one.
    double searching; ///< Finding events' places in the front.
    double fetching;  ///< Going through the calendar, and all else that a longer front would save.
    double removing;
    double releasing; ///< Giving memory back, and getting it again.
    double ranking;   ///< Keeping the delay lists in order.
};

Bill BillFor(const Effort& from, const Effort& to);

} // namespace fastcalendar
} // namespace ns3

#endif
