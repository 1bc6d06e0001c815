// SPDX-License-Identifier: GPL-2.0-only

#ifndef FAST_CALENDAR_SYMBOLS_H
#define FAST_CALENDAR_SYMBOLS_H

#include <cstdint>
#include <map>
#include <string>
#include <vector>

namespace ns3::fastcalendar
{

/// The symbols of a program or library, all mangled. A file that cannot be read has none.
struct Symbols
{
    std::map<uint64_t, std::string> byAddress;
    /// For each vtable, its class's virtual functions in order. An unknown one is empty.
    std::map<std::string, std::vector<std::string>> vtables;
};

Symbols ReadSymbols(const std::string& file);

} // namespace ns3::fastcalendar

#endif
