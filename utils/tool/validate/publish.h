// SPDX-License-Identifier: GPL-2.0-only

#ifndef FAST_CALENDAR_PUBLISH_H
#define FAST_CALENDAR_PUBLISH_H

#include "verdict.h"

namespace ns3::fastcalendar
{

std::string VerdictWords(const Verdict& verdict, const Facts& facts);
Json VerdictJson(const Verdict& verdict, const Facts& facts, const Program& program);

} // namespace ns3::fastcalendar

#endif
