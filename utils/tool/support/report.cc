// SPDX-License-Identifier: GPL-2.0-only

#include "report.h"

#include "process.h"
#include "text.h"

#include <algorithm>
#include <fmt/format.h>
#include <iostream>
#include <nlohmann/json.hpp>

namespace ns3::fastcalendar
{
namespace
{

constexpr const char* STYLE = R"(
set encoding utf8
set border 3 lc rgb '#555555'
set tics nomirror out scale 0.6
set grid lc rgb '#dddddd' lt 1
set style fill solid 1 noborder
)";

} // namespace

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

void
Report::Plot(const std::string& script, int width, int height) const
{
    if (!m_plot)
    {
        return;
    }
    const std::string terminal =
        m_plotFormat == ".pdf"
            ? fmt::format("pdfcairo size {}in,{}in", width / 72.0, height / 72.0)
            : fmt::format("{} size {},{}", m_plotFormat == ".png" ? "pngcairo" : "svg", width,
                          height);
    const TemporaryFolder folder;
    WriteFile(folder.Path() / "script",
              fmt::format("set terminal {} font 'sans,{}' noenhanced background 'white'{}{}\n",
                          terminal, m_plotFormat == ".png" ? 10 : 13, STYLE, script));
    Command command;
    command.arguments = {"gnuplot", "--default-settings", folder.Path() / "script"};
    command.captureIn = folder.Path();
    if (!Execute(command).Succeeded())
    {
        throw std::runtime_error("gnuplot failed: " + ReadFile(folder.Path() / "stderr"));
    }
    m_plot->Write(ReadFile(folder.Path() / "stdout"));
}

std::string
PlotText(const std::string& text)
{
    // In double quotes gnuplot runs `commands`, and single ones cannot hold every text. So all
    // but letters go as octal codes; a plain digit would join the code before it. The JSON
    // library makes the text valid UTF-8.
    const std::string dumped =
        Json(Printable(text)).dump(-1, ' ', false, Json::error_handler_t::replace);
    std::string quoted = "\"";
    for (const unsigned char c : Json::parse(dumped).get<std::string>())
    {
        quoted += std::isalpha(c) != 0 ? std::string(1, static_cast<char>(c))
                                       : fmt::format("\\{:03o}", c);
    }
    return quoted + '"';
}

std::string
PlotColour(const std::string& shortName)
{
    // Okabe and Ito's palette, which colour-blind readers can tell apart.
    static const std::map<std::string, std::string> colours{
        {"FastCalendar", "'#D55E00'"},  {"Map", "'#0072B2'"},      {"Heap", "'#009E73'"},
        {"PriorityQueue", "'#56B4E9'"}, {"Calendar", "'#CC79A7'"}, {"Boost4Heap", "'#E69F00'"},
        {"RadixHeap", "'#333333'"}};
    const auto found = colours.find(shortName);
    return found != colours.end() ? found->second : "'#999999'";
}

std::string
PlotBars(const std::vector<Bar>& bars)
{
    // A scheduler that collapses must not flatten all the others.
    std::vector<double> values{1e-9, 1e-9};
    for (const Bar& bar : bars)
    {
        values.push_back(bar.value);
    }
    std::sort(values.begin(), values.end(), std::greater<>());
    const double longest = bars.size() > 2 ? std::min(values[0], 2 * values[1]) : values[0];
    std::string script = "unset ytics; set ytics nomirror scale 0 ()\n";
    std::string plots = "plot NaN notitle";
    for (size_t i = 0; i < bars.size(); ++i)
    {
        Bar bar = bars[i];
        bar.label += bar.value > longest ? ", off the scale" : "";
        bar.value = std::min(bar.value, longest);
        script += fmt::format("set ytics add ({} {})\n", PlotText(bar.name), i);
        script += fmt::format("set label {} at {},{} offset 0.6,0 front\n", PlotText(bar.label),
                              bar.value, i);
        script += fmt::format("$bar{0} << END\n{1} {0}\nEND\n", i, bar.value);
        plots +=
            fmt::format(", $bar{} using ($1/2):2:($1/2):(0.32) with boxxyerror lc rgb {} notitle",
                        i, PlotColour(bar.name));
    }
    return fmt::format("{}unset grid; set xrange [0:{}]; set yrange [{}:-0.6]\n{}\nunset label\n",
                       script, 1.75 * longest, static_cast<double>(bars.size()) - 0.4, plots);
}

} // namespace ns3::fastcalendar
