// SPDX-License-Identifier: GPL-2.0-only

#include "report.h"

#include "process.h"

#include <algorithm>
#include <iostream>
#include <nlohmann/json.hpp>

namespace ns3::fastcalendar
{

Report::Report(const ReportOptions& options)
{
    if (options.json)
    {
        m_json.emplace(*options.json);
    }
    if (options.plot)
    {
        m_plotFormat = fs::path(*options.plot).extension();
        if (m_plotFormat != ".svg" && m_plotFormat != ".png" && m_plotFormat != ".pdf")
        {
            throw std::runtime_error("--plot needs a name that ends in .svg, .png or .pdf");
        }
        if (FindProgram("gnuplot").empty())
        {
            throw std::runtime_error("--plot needs gnuplot (Debian: gnuplot-nox)");
        }
        m_plot.emplace(*options.plot);
    }
}

void
Report::Say(const std::string& words) const
{
    if (!((m_json && m_json->IsStandardOutput() ? std::cerr : std::cout) << words << std::flush) &&
        errno != EPIPE)
    {
        ThrowErrno("cannot write the report");
    }
}

void
Report::WriteJson(const Json& json) const
{
    if (m_json)
    {
        m_json->Write(json.dump(2, ' ', false, Json::error_handler_t::replace) + '\n');
    }
}

void
Report::Draw(const std::string& name, const Json& data, int width, int height) const
{
    if (m_plot)
    {
        m_plot->Write(RunGnuplot({name, width, height, m_plotFormat}, data));
    }
}

} // namespace ns3::fastcalendar
