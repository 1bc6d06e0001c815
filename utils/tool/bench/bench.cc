// SPDX-License-Identifier: GPL-2.0-only

#include "bench.h"

#include "../support/text.h"
#include "report.h"

#include <fmt/format.h>

namespace ns3::fastcalendar
{

int
Bench(const BenchOptions& options, const Report& report)
{
    RegisterYardsticks();
    std::vector<std::string> usual = StockSchedulers();
    usual.insert(usual.end(), {BOOST_HEAP, RADIX_HEAP, RING});
    Results results{OursAnd(options.schedulers, usual),
                    {},
                    options.rules.throughSimulator,
                    Ns3HasLogging(),
                    options.loads.seed};
    std::for_each(results.schedulers.begin(), results.schedulers.end(), FactoryFor);
    const std::vector<Load> loads = SelectLoads(options.loads);
    for (size_t i = 0; i < loads.size(); ++i)
    {
        Progress progress;
        const auto announce = [&](const std::string& scheduler) {
            progress.Show(fmt::format("Load {} of {}, {}: {}", i + 1, loads.size(), loads[i].name,
                                      ShortName(scheduler)));
        };
        if (const auto contest = RunContest(loads[i], results.schedulers, options.rules, announce))
        {
            results.contests.push_back(*contest);
        }
    }
    if (results.contests.empty())
    {
        throw std::runtime_error("--simulator cannot run peeks, removals, broadcasts or traces, "
                                 "and no other load was named");
    }

    const Standings standings = Judge(results);
    Publish(results, standings, report);
    return standings.isSound ? EXIT_SUCCESS : EXIT_FAILURE;
}

} // namespace ns3::fastcalendar
