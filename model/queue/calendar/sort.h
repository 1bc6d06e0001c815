// SPDX-License-Identifier: GPL-2.0-only

#ifndef FAST_CALENDAR_SORT_H
#define FAST_CALENDAR_SORT_H

#include "context.h"

#include <cstddef>

namespace ns3
{
namespace fastcalendar
{

/**
 * Sorts `count` entries in linear time, with `spare` as room for as many again.
 * Returns where the result is: at `entries` or at `spare`.
 */
Entry* Sort(Entry* entries, Entry* spare, size_t count, QueueWork& work);

/// The most that Sort takes. It holds any batch, and its counts fit 16 bits.
constexpr size_t LONGEST_SORT = 16384;

} // namespace fastcalendar
} // namespace ns3

#endif
