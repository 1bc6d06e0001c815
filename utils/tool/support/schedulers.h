// SPDX-License-Identifier: GPL-2.0-only

#ifndef FAST_CALENDAR_SCHEDULERS_H
#define FAST_CALENDAR_SCHEDULERS_H

#include "ns3/object-factory.h"

#include <string>
#include <vector>

namespace ns3::fastcalendar
{

constexpr const char* OURS = "ns3::FastCalendarScheduler";
constexpr const char* MAP = "ns3::MapScheduler";
constexpr const char* HEAP = "ns3::HeapScheduler";

/// ns-3's own schedulers that this version has, but for the list, which no one would time.
std::vector<std::string> StockSchedulers();

/// Ours first, and then `named` without repeats, or `usual` if none is named.
std::vector<std::string> OursAnd(const std::vector<std::string>& named,
                                 const std::vector<std::string>& usual);

/// Throws std::runtime_error if no scheduler has this TypeId.
ObjectFactory FactoryFor(const std::string& name);

/// True if the linked ns-3 was built with logging, which slows its own schedulers.
bool Ns3HasLogging();

constexpr const char* LOGGING_NOTE =
    "Note: this ns-3 has logging compiled in, which slows its own schedulers and flatters ours.\n"
    "For figures to publish, use a release build: see utils/benchmark.\n";

} // namespace ns3::fastcalendar

#endif
