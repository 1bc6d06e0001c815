// SPDX-License-Identifier: GPL-2.0-only

#ifndef FAST_CALENDAR_ALLOCATOR_H
#define FAST_CALENDAR_ALLOCATOR_H

#include <string>

namespace ns3::fastcalendar
{

/// The library of mimalloc, tcmalloc or jemalloc on this system, or the one at a path. Empty for an
/// empty name. Throws std::runtime_error unless preloading it really replaces malloc.
std::string FindAllocator(const std::string& nameOrPath);

} // namespace ns3::fastcalendar

#endif
