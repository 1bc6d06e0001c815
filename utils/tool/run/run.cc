// SPDX-License-Identifier: GPL-2.0-only

#include "run.h"

#include "../support/probed-run.h"
#include "../support/text.h"

#include "ns3/fast-calendar-scheduler.h"

#include <fmt/core.h>

namespace ns3::fastcalendar
{

int
Run(const Program& program, const std::string& scheduler)
{
    const ProbedRun run({program, mode::COUNT, scheduler, ShortName(scheduler)});
    const std::string name =
        scheduler == OURS ? scheduler + " " + FastCalendarScheduler::GetVersion() : scheduler;
    const std::string doubt = run.Doubt();
    if (doubt.empty())
    {
        fmt::print(stderr, "fast-calendar: {} handled {} events\n", name, Grouped(run.Events()));
    }
    else
    {
        const std::string events = run.Events() == 0 ? "NO" : "ONLY " + Grouped(run.Events());
        fmt::print(stderr, "fast-calendar: WARNING: {} handled {} events: {}\n", name, events,
                   doubt);
    }
    return PassOn(run.GetExit());
}

} // namespace ns3::fastcalendar
