// SPDX-License-Identifier: GPL-2.0-only

#include "../probe/protocol.h"
#include "../support/process.h"
#include "../support/signals.h"
#include "../support/text.h"
#include "commands.h"

#include "ns3/fast-calendar-scheduler.h"

#include <CLI/CLI.hpp>

namespace ns3::fastcalendar
{
namespace
{

/// Past this, a load's own tables would outgrow the memory of most machines.
constexpr uint64_t LARGEST_LOAD = 1000000000;

struct Options
{
    ReportOptions report;
    ValidateOptions validate;
    CompareOptions compare;
    ProfileOptions profile;
    BenchOptions bench;
};

void
AddReportOptions(CLI::App& verb, ReportOptions& options, bool plots)
{
    verb.add_option_function<std::string>(
            "--json",
            [&options](const std::string& path) { options.json = path.empty() ? "-" : path; },
            "Write the results as JSON, to standard output if no FILE is named")
        ->expected(0, 1)
        ->type_name("[FILE]");
    if (plots)
    {
        verb.add_option("--plot", options.plot, "Draw the results in a .svg, .png or .pdf file")
            ->type_name("FILE");
    }
}

CLI::App&
AddProgramVerb(CLI::App& app, const std::string& name, const std::string& purpose)
{
    return *app.add_subcommand(name, purpose)
                ->footer("The program and its arguments follow --, as in: fast-calendar " + name +
                         " -- ./my-simulation --nodes=50");
}

void
AddProgramVerbs(CLI::App& app, Options& options)
{
    AddProgramVerb(app, "run", "Run a program on FastCalendarScheduler")
        .add_option("--scheduler", options.validate.scheduler, "Use this TypeId instead");

    CLI::App& validate = AddProgramVerb(app, "validate",
                                        "Prove that a program's results do not change. Exit "
                                        "status: 0 identical, 1 different, 2 inconclusive");
    validate.add_option("--scheduler", options.validate.scheduler, "The TypeId to check");
    validate.add_option("--against", options.validate.against, "The TypeId of the reference");
    validate.add_flag("--lockstep", options.validate.lockstep,
                      "Run only once: for long, realtime or unrepeatable programs");
    AddReportOptions(validate, options.report, false);

    CLI::App& compare = AddProgramVerb(app, "compare", "Time a program under each scheduler");
    compare
        .add_option("--scheduler", options.compare.schedulers,
                    "Compare with these TypeIds, not with ns-3's own")
        ->delimiter(',')
        ->default_str("");
    compare.add_option("--repeats", options.compare.repeats, "Runs under each scheduler")
        ->check(CLI::Range(2, 10000));
    compare
        .add_option("--cutoff", options.compare.cutoff,
                    "End a run that takes this many times as long as ours")
        ->check(CLI::Range(1.0, 1e6));
    AddReportOptions(compare, options.report, true);

    CLI::App& profile = AddProgramVerb(
        app, "profile", "Show what a program's event queue does, and what there is to gain");
    profile
        .add_option("--pending-at", options.profile.pendingAt,
                    "List the next pending events at a simulated time, such as 2.5 or 300ms")
        ->type_name("TIME");
    profile.add_option("--record", options.profile.record, "Keep the trace, for bench --trace")
        ->type_name("FILE");
    AddReportOptions(profile, options.report, true);
}

void
AddBench(CLI::App& app, Options& options)
{
    LoadSelection& loads = options.bench.loads;
    ContestRules& rules = options.bench.rules;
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
        .add_option("--scheduler", options.bench.schedulers,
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
    AddReportOptions(bench, options.report, true);
}

int
Dispatch(const std::string& verb, const Program& program, const Options& options)
{
    if ((verb == "bench") != program.empty())
    {
        throw std::runtime_error(verb == "bench"
                                     ? "bench takes no program; compare times one"
                                     : "name the program after --, as in: fast-calendar " + verb +
                                           " -- ./my-simulation");
    }
    const Report report(options.report);
    if (verb == "run")
    {
        return Run(program, options.validate.scheduler);
    }
    if (verb == "validate")
    {
        return Validate(program, options.validate, report);
    }
    if (verb == "compare")
    {
        return Compare(program, options.compare, report);
    }
    return verb == "profile" ? ProfileProgram(program, options.profile, report)
                             : Bench(options.bench, report);
}

int
Main(int argc, char** argv)
{
    char** const end = argv + argc;
    char** const separator = std::find(argv, end, std::string_view("--"));

    Options options;
    CLI::App app("Runs, validates, times and profiles ns-3 programs on FastCalendarScheduler.",
                 "fast-calendar");
    app.set_version_flag("--version", "fast-calendar " + FastCalendarScheduler::GetVersion());
    app.option_defaults()->always_capture_default();
    app.require_subcommand(1);
    AddProgramVerbs(app, options);
    AddBench(app, options);
    try
    {
        app.parse(static_cast<int>(separator - argv), argv);
    }
    catch (const CLI::ExtrasError& error)
    {
        throw std::runtime_error(std::string(error.what()) +
                                 " (a program and its arguments go after --)");
    }
    catch (const CLI::ParseError& error)
    {
        return app.exit(error) == 0 ? EXIT_SUCCESS : EXIT_TOOL_FAILURE;
    }
    Signals::Get();
    return Dispatch(app.get_subcommands().front()->get_name(),
                    Program(separator == end ? end : separator + 1, end), options);
}

} // namespace

} // namespace ns3::fastcalendar

int
main(int argc, char** argv)
{
    using namespace ns3::fastcalendar;
    try
    {
        return Main(argc, argv);
    }
    catch (const Interrupted& interrupted)
    {
        Signals::DieBy(interrupted.signal);
    }
    catch (const std::exception& error)
    {
        std::fprintf(stderr, "fast-calendar: %s\n", Printable(error.what()).c_str());
        const auto* launch = dynamic_cast<const LaunchError*>(&error);
        return launch != nullptr ? launch->code : EXIT_TOOL_FAILURE;
    }
}
