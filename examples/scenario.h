// SPDX-License-Identifier: GPL-2.0-only

#ifndef FAST_CALENDAR_SCENARIO_H
#define FAST_CALENDAR_SCENARIO_H

#include "options.h"

#include "ns3/core-module.h"

#include <chrono>
#include <iomanip>
#include <iostream>
#include <unistd.h>

// What the example scenarios share. None of them names a scheduler: pass --SchedulerType, or run
// them under the fast-calendar tool.
namespace scenario
{

/// The range of --duration: ns-3's clock counts nanoseconds, and ends at 9.2e9 s.
constexpr double SHORTEST_SECONDS = 1e-9;
constexpr double LONGEST_SECONDS = 4e9;

inline void
AddDuration(Options& options, double& duration)
{
    options.Add("duration", "Simulated seconds", duration, SHORTEST_SECONDS, LONGEST_SECONDS);
}

/// A random variable as ns-3's attributes take it.
inline ns3::StringValue
Uniform(double min, double max)
{
    return {"ns3::UniformRandomVariable[Min=" + std::to_string(min) +
            "|Max=" + std::to_string(max) + "]"};
}

/// The events are there whether or not anyone watches, so that a terminal changes no result.
inline void
ShowProgress(int percent)
{
    if (isatty(STDERR_FILENO) != 0)
    {
        std::cerr << (percent < 100 ? "\rSimulating: " + std::to_string(percent) + "%"
                                    : "\r\033[K");
    }
}

/// Runs for `duration` seconds, or until no event is left, and prints the events and wall time.
inline void
Run(double duration = 0)
{
    if (duration > 0)
    {
        for (int percent = 0; percent < 100; ++percent)
        {
            ns3::Simulator::Schedule(ns3::Seconds(duration * percent / 100), &ShowProgress,
                                     percent);
        }
        ns3::Simulator::Stop(ns3::Seconds(duration));
    }
    const auto start = std::chrono::steady_clock::now();
    ns3::Simulator::Run();
    const std::chrono::duration<double> wall = std::chrono::steady_clock::now() - start;
    ShowProgress(100);
    std::cout << std::fixed << std::setprecision(3) << "Wall time: " << wall.count() << " s\n"
              << "Events: " << ns3::Simulator::GetEventCount() << '\n';
}

} // namespace scenario

#endif
