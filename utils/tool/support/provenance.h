// SPDX-License-Identifier: GPL-2.0-only

#ifndef FAST_CALENDAR_PROVENANCE_H
#define FAST_CALENDAR_PROVENANCE_H

#include "files.h"

#include <map>
#include <nlohmann/json_fwd.hpp>

namespace ns3::fastcalendar
{

/// What produced a report, for every verb's JSON. `programs` is from ProbedRun::Programs.
nlohmann::ordered_json Provenance(const std::map<fs::path, int64_t>& programs = {});

} // namespace ns3::fastcalendar

#endif
