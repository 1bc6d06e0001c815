// SPDX-License-Identifier: GPL-2.0-only

#ifndef FAST_CALENDAR_EXECUTABLES_H
#define FAST_CALENDAR_EXECUTABLES_H

#include "files.h"

namespace ns3::fastcalendar
{

/// A program, a library or an object file.
bool IsCompiled(const fs::path& file);
bool HasNs3BuiltIn(const fs::path& program);
/// It names ns-3's libraries itself, unlike a shell into which they were preloaded.
bool LinksNs3(const fs::path& program);
/// The XXH128 of a file, as xxh128sum prints it; empty if it cannot be read.
std::string HashOf(const fs::path& file);

} // namespace ns3::fastcalendar

#endif
