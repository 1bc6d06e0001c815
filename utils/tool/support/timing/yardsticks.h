// SPDX-License-Identifier: GPL-2.0-only

#ifndef FAST_CALENDAR_TIMING_YARDSTICKS_H
#define FAST_CALENDAR_TIMING_YARDSTICKS_H

namespace ns3::fastcalendar
{

// Rivals that only the benchmark has, by their TypeId names.
constexpr const char* BOOST_HEAP = "Boost4Heap";
constexpr const char* RADIX_HEAP = "RadixHeap";
constexpr const char* RING = "UnorderedRing";

/// Makes those names known to ns-3.
void RegisterYardsticks();

} // namespace ns3::fastcalendar

#endif
