// SPDX-License-Identifier: GPL-2.0-only

#ifndef FAST_CALENDAR_COURSES_H
#define FAST_CALENDAR_COURSES_H

#include "verdict.h"

namespace ns3::fastcalendar
{

/// On the events and the ending of one simulation, or on the ending of the command.
struct CourseJudgement
{
    Judgement judgement;
    bool same; ///< In every run, whether or not it succeeded.
};

/// One for each of our rows, then for those that only the reference has, and last the command's.
std::vector<CourseJudgement> JudgeCourses(const Facts& facts);

/// As a sentence would have them.
std::string NameOf(const Facts& facts, const SimulationRow& row);
std::string EndingOf(const RunFacts& run, size_t row);

Judgement DependsOnAddresses(const std::string& name, const Facts& facts);

constexpr const char* TRY_LOCKSTEP = "; use --lockstep, which needs only one run";

} // namespace ns3::fastcalendar

#endif
