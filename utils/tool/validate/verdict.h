// SPDX-License-Identifier: GPL-2.0-only

#ifndef FAST_CALENDAR_VERDICT_H
#define FAST_CALENDAR_VERDICT_H

#include "facts.h"

namespace ns3::fastcalendar
{

struct Judgement
{
    /// The values are the exit statuses.
    enum Outcome
    {
        IDENTICAL = 0,
        DIFFERENT = 1,
        INCONCLUSIVE = 2
    };

    Outcome outcome = IDENTICAL;
    std::string cause{}; ///< A word for scripts; doc/validation.md lists them.
    std::string reason{};
    std::optional<size_t> row{}; ///< The process that it is about.
};

struct Verdict : Judgement
{
    std::vector<Judgement> rows;       ///< One for each of ours.
    bool outputsCompared = false;      ///< That is of use only if the events are the same.
    std::vector<std::string> standIns; ///< Outputs for which the second run of ours was compared.
};

/// A pure function. Its Different stands only when NextStep asks for no more.
Verdict Decide(const Facts& facts);

enum class Step
{
    NONE,
    REFERENCE,
    REFERENCE_AGAIN,
    OURS_AGAIN,
    LAYOUT
};

/// The run that the facts call for.
Step NextStep(const Facts& facts);

/// The comparison that the verdict rests on.
const ContentMatch& Deciding(const Output& output, const Facts& facts);
uint64_t EventsOf(const RunFacts& run);

} // namespace ns3::fastcalendar

#endif
