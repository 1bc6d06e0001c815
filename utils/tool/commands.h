// SPDX-License-Identifier: GPL-2.0-only

#ifndef FAST_CALENDAR_COMMANDS_H
#define FAST_CALENDAR_COMMANDS_H

#include "../bench/contest.h"
#include "../bench/rivals.h"
#include "../support/report.h"

// The tool's verbs. Each returns the exit status, and throws if it cannot do its job.
namespace ns3::fastcalendar
{

using Program = std::vector<std::string>;

int Run(const Program& program, const std::string& scheduler);

struct ValidateOptions
{
    std::string scheduler = OURS;
    std::string against = HEAP;
    bool lockstep = false;
};

int Validate(const Program& program, const ValidateOptions& options, const Report& report);

struct CompareOptions
{
    std::vector<std::string> schedulers;
    unsigned repeats = 5;
    double cutoff = 5;
};

int Compare(const Program& program, const CompareOptions& options, const Report& report);

struct ProfileOptions
{
    std::optional<std::string> record;
    std::optional<std::string> pendingAt;
};

int ProfileProgram(const Program& program, const ProfileOptions& options, const Report& report);

struct BenchOptions
{
    LoadSelection loads;
    ContestRules rules;
    std::vector<std::string> schedulers;
};

int Bench(const BenchOptions& options, const Report& report);

constexpr const char* LOGGING_NOTE =
    "Note: this ns-3 has logging compiled in, which slows its own schedulers and flatters ours.\n"
    "For figures to publish, use a release build: see utils/benchmark.\n";

} // namespace ns3::fastcalendar

#endif
