// SPDX-License-Identifier: GPL-2.0-only

#ifndef FAST_CALENDAR_VERDICT_H
#define FAST_CALENDAR_VERDICT_H

#include "../../probe/evidence.h"
#include "validate.h"

namespace ns3::fastcalendar
{

struct Verdict
{
    /// The values are the exit statuses.
    enum Outcome
    {
        IDENTICAL = 0,
        DIFFERENT = 1,
        INCONCLUSIVE = 2
    };

    Outcome outcome = IDENTICAL;
    std::string cause; ///< A word for scripts; doc/validation.md lists them.
    std::string reason;
    std::string reference; ///< The one that decided.
    uint64_t events = 0;
    std::vector<uint64_t> fingerprints; ///< One for each process that ran events.
    std::optional<Disagreement> difference;
    std::optional<Disagreement> heapFault;
    std::string varyingOutput;

    struct Timing
    {
        std::string scheduler;
        bool lockstep;
        double wallSeconds;
        int exitCode;
    };

    std::vector<Timing> runs;
};

void Publish(const Verdict& verdict, const Program& program, const ValidateOptions& options,
             const Report& report);

} // namespace ns3::fastcalendar

#endif
