// SPDX-License-Identifier: GPL-2.0-only

#ifndef FAST_CALENDAR_PROFILE_REPORT_H
#define FAST_CALENDAR_PROFILE_REPORT_H

#include "../support/plot.h"
#include "diagnosis.h"

namespace ns3::fastcalendar
{

std::string ProfileWords(const ProfileFacts& facts, const Diagnosis& diagnosis);
Json ProfileJson(const ProfileFacts& facts, const Diagnosis& diagnosis);
/// For profile.gnuplot.
Json ProfilePlotData(const ProfileFacts& facts, const Diagnosis& diagnosis);

/// For the progress line. Empty unless the run is stuck.
std::string TroubleInBrief(const Trouble& trouble);
/// The first lines of the report. Empty if there is no trouble.
std::string TroubleInFull(const ProfileFacts& facts, const Trouble& trouble);
std::vector<std::string> Warnings(const ProfileFacts& facts, const Diagnosis& diagnosis);
std::vector<std::string> Notes(const ProfileFacts& facts, const Diagnosis& diagnosis);

} // namespace ns3::fastcalendar

#endif
