// SPDX-License-Identifier: GPL-2.0-only

#include "../probe/protocol.h"
#include "bench/options.h"
#include "compare/options.h"
#include "profile/options.h"
#include "run/options.h"
#include "support/process.h"
#include "support/signals.h"
#include "support/text.h"
#include "validate/options.h"

#include "ns3/fast-calendar-scheduler.h"

#include <CLI/CLI.hpp>
#include <algorithm>

namespace ns3::fastcalendar
{
namespace
{

int
Dispatch(const Verb& verb, const Program& program)
{
    const std::string& name = verb.command.get_name();
    if (verb.takesProgram == program.empty())
    {
        throw std::runtime_error(verb.takesProgram
                                     ? "name the program after --, as in: fast-calendar " + name +
                                           " -- ./my-simulation"
                                     : name + " takes no program; compare times one");
    }
    return verb.act(program);
}

int
Main(int argc, char** argv)
{
    char** const end = argv + argc;
    char** const separator = std::find(argv, end, std::string_view("--"));

    CLI::App app("Runs, validates, times and profiles ns-3 programs on FastCalendarScheduler.",
                 "fast-calendar");
    app.set_version_flag("--version", "fast-calendar " + FastCalendarScheduler::GetVersion());
    app.option_defaults()->always_capture_default();
    app.require_subcommand(1);
    const std::array verbs{AddRun(app), AddValidate(app), AddCompare(app), AddProfile(app),
                           AddBench(app)};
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
    const auto isChosen = [](const Verb& verb) { return verb.command.parsed(); };
    return Dispatch(*std::find_if(verbs.begin(), verbs.end(), isChosen),
                    Program(separator == end ? end : separator + 1, end));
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
