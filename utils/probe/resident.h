// SPDX-License-Identifier: GPL-2.0-only

#ifndef FAST_CALENDAR_RESIDENT_H
#define FAST_CALENDAR_RESIDENT_H

#include <cstdint>
#include <fstream>
#include <string>
#include <unistd.h>

namespace ns3::fastcalendar
{

/// The memory that a process holds now; 0 if it has ended.
inline uint64_t
ResidentBytes(pid_t process)
{
    uint64_t size = 0;
    uint64_t resident = 0;
    std::ifstream("/proc/" + std::to_string(process) + "/statm") >> size >> resident;
    return resident * static_cast<uint64_t>(getpagesize());
}

} // namespace ns3::fastcalendar

#endif
