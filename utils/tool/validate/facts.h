// SPDX-License-Identifier: GPL-2.0-only

#ifndef FAST_CALENDAR_VALIDATE_FACTS_H
#define FAST_CALENDAR_VALIDATE_FACTS_H

#include "../support/simulation-row.h"
#include "content-match.h"
#include "validate.h"

namespace ns3::fastcalendar
{

struct RunFacts
{
    Exit exit;
    std::vector<SimulationRow> rows;
    std::string failure{}; ///< How the command ended, and the end of its standard error.
};

/// Standard output, standard error, or a file.
struct Output
{
    std::string name; ///< As a sentence would have it.
    bool isFile = false;
    ContentMatch first{};                ///< From the real run.
    std::optional<ContentMatch> again{}; ///< From a second run of ours, kept apart.
    bool shared = false;                 ///< It was added to, as other jobs may have done.
    bool dependsOnAddresses = false;
    std::optional<size_t> writer{}; ///< The row of the process that wrote it, if known.
    std::string path{};
};

/// The first call on the scheduler in which two runs differ.
struct Parting
{
    struct Event
    {
        EventRecord record;
        uint64_t number; ///< Among those that ran; 0 if it did not.
        double seconds;
        std::string type;
    };

    struct Side
    {
        std::string scheduler;
        std::string action{}; ///< "schedules", "removes" or "pops"; empty if it made no more calls.
        Event event{};
        std::optional<Event> caller{}; ///< None before the simulation began.
    };

    std::array<Side, 2> sides;
};

/// All that the runs so far have shown.
struct Facts
{
    ValidateOptions options;
    std::string reference; ///< The scheduler that decides.

    RunFacts ours;                              ///< The real run, in lockstep.
    std::map<size_t, Disagreement> differences; ///< By row.
    std::optional<Disagreement> heapFault;
    bool heapTooSlow = false;
    bool sawNs3 = true;
    std::string doubt;    ///< ProbedRun::Doubt.
    std::string missed;   ///< ProbedRun::Missed, of any run.
    std::string obstacle; ///< Why the program cannot run again.
    std::string untraced; ///< Why its processes could not be followed.
    bool built = false;

    std::optional<RunFacts> referenceRun;
    std::optional<RunFacts> referenceAgain;
    std::optional<RunFacts> oursAgain;
    std::vector<RunFacts> layouts; ///< The reference under other settings of malloc.
    std::vector<Output> outputs;
    std::optional<Parting> parting;
};

/// Each scheduler leaves the heap laid out differently. These settings do so without one.
constexpr std::array<const char*, 3> LAYOUTS{
    "glibc.malloc.tcache_count=0", "glibc.malloc.tcache_count=1", "glibc.malloc.mxfast=0"};

} // namespace ns3::fastcalendar

#endif
