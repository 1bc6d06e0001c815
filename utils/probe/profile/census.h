// SPDX-License-Identifier: GPL-2.0-only

#ifndef FAST_CALENDAR_CENSUS_H
#define FAST_CALENDAR_CENSUS_H

#include "ledger.h"

#include "ns3/fast-calendar-scheduler.h"

// What only a look at every pending event can show.
namespace ns3::fastcalendar
{

/// Keeps the counts if it finds more cancelled events than any census before.
void CountCancelled(const FastCalendarScheduler& queue, Ledger& ledger);

void PictureCalendar(const FastCalendarScheduler& queue, uint64_t now, CalendarHealth& health);

/// Merges the queue's earliest events into the profile's list.
void ListPending(const FastCalendarScheduler& queue, Ledger& ledger);

} // namespace ns3::fastcalendar

#endif
