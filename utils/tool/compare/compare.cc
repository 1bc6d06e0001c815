// SPDX-License-Identifier: GPL-2.0-only

#include "compare.h"

#include "../support/signals.h"
#include "gather.h"
#include "report.h"

#include <nlohmann/json.hpp>

namespace ns3::fastcalendar
{
namespace
{

using namespace compare;

void
Publish(const Measurements& measured, const CompareOptions& options, const Report& report)
{
    report.Say(CompareWords(measured));
    report.WriteJson(CompareJson(measured));
    const Json data = ComparePlotData(measured, options.title);
    if (measured.parameter)
    {
        report.Draw("scaling", data, 1100, 440);
    }
    else
    {
        report.Draw("compare", data, 800, 360);
    }
}

} // namespace

int
Compare(const Program& program, const CompareOptions& options, const Report& report)
{
    Measurements measured;
    try
    {
        Measure(program, options, measured);
    }
    catch (...)
    {
        // Neither an interrupt nor a failure at one value loses the values that are finished.
        if (!measured.comparisons.empty())
        {
            // `timeout` signals both the tool and its group. The echo must not stop the plot.
            while (Signals::Get().Take())
            {
            }
            Publish(measured, options, report);
        }
        throw;
    }
    Publish(measured, options, report);
    return EXIT_SUCCESS;
}

} // namespace ns3::fastcalendar
