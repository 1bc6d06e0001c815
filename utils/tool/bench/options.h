// SPDX-License-Identifier: GPL-2.0-only

#ifndef FAST_CALENDAR_BENCH_OPTIONS_H
#define FAST_CALENDAR_BENCH_OPTIONS_H

#include "../support/verb.h"
#include "bench.h"

namespace ns3::fastcalendar
{

/// Past this, a load's own tables would outgrow the memory of most machines.
constexpr uint64_t LARGEST_LOAD = 1000000000;

inline Verb
AddBench(CLI::App& app)
{
    const auto options = std::make_shared<BenchOptions>();
    const auto report = std::make_shared<ReportOptions>();
    LoadSelection& loads = options->loads;
    ContestRules& rules = options->rules;
    CLI::App& bench =
        *app.add_subcommand("bench", "Time schedulers on synthetic loads and recorded traces");
    bench.add_option("--load", loads.names, "Only these loads or groups")
        ->delimiter(',')
        ->check(CLI::IsMember(LoadNames()))
        ->default_str("");
    bench.add_option("--size", loads.sizes, "Numbers of pending events")
        ->delimiter(',')
        ->check(CLI::Range(uint64_t{1}, LARGEST_LOAD))
        ->default_str("");
    bench.add_option("--trace", loads.traces, "Replay traces from profile --record")
        ->type_name("FILE")
        ->default_str("");
    bench.add_flag("--full", loads.full, "Every load at every size, up to 10^7 events");
    bench.add_option("--seed", loads.seed, "Seed of the loads");
    bench
        .add_option("--scheduler", options->schedulers,
                    "Compare with these TypeIds, not with the usual rivals")
        ->delimiter(',')
        ->default_str("");
    bench.add_flag("--simulator", rules.throughSimulator,
                   "Go through Simulator, not the Scheduler interface");
    bench.add_option("--repeats", rules.repeats, "Runs of each scheduler on each load")
        ->check(CLI::Range(1, 10000));
    bench
        .add_option(
            "--limit", rules.limitSeconds,
            "Seconds after which a run is cut off: 0.25, or 3 with --full, --size or --trace")
        ->check(CLI::Range(0.001, 1e6))
        ->default_str("");
    bench.callback([&] {
        if (bench.count("--limit") == 0)
        {
            rules.limitSeconds =
                loads.full || !loads.sizes.empty() || !loads.traces.empty() ? 3 : 0.25;
        }
    });
    AddReportOptions(bench, *report, true);
    return {bench, [=](const Program&) { return Bench(*options, Report(*report)); }, false};
}

} // namespace ns3::fastcalendar

#endif
