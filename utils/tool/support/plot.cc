// SPDX-License-Identifier: GPL-2.0-only

#include "plot.h"

#include "process.h"
#include "text.h"

#include <algorithm>
#include <fmt/format.h>
#include <fmt/ranges.h>
#include <nlohmann/json.hpp>

namespace ns3::fastcalendar
{
namespace
{

/// Each template's file name and text.
constexpr std::pair<const char*, const char*> TEMPLATES[] = {
#include "plot-templates.inc"
};

std::string
Quoted(const std::string& text)
{
    // In double quotes gnuplot runs `commands`, and single ones cannot hold every text. So all
    // but letters go as octal codes; a plain digit would join the code before it.
    std::string quoted = "\"";
    for (const unsigned char c : text)
    {
        quoted += std::isalpha(c) != 0 ? std::string(1, static_cast<char>(c))
                                       : fmt::format("\\{:03o}", c);
    }
    return quoted + '"';
}

std::string
Number(const Json& value)
{
    if (value.is_boolean())
    {
        return value.get<bool>() ? "1" : "0";
    }
    return value.is_null() || !std::isfinite(value.get<double>()) ? "NaN" : value.dump();
}

std::string
Value(const Json& value)
{
    if (!value.is_string())
    {
        return Number(value);
    }
    // The JSON library makes the text valid UTF-8.
    const Json valid = Json::parse(value.dump(-1, ' ', false, Json::error_handler_t::replace));
    return Quoted(Printable(valid.get<std::string>()));
}

/// A row is a line, and two blank lines end each part.
std::string
Lines(const Json& list)
{
    if (list.empty())
    {
        // An empty part would shift the index of those after it.
        return "NaN NaN\n\n\n";
    }
    const bool isRow = !list.front().is_array();
    std::string lines;
    for (const Json& item : list)
    {
        lines += isRow ? Number(item) + ' ' : Lines(item);
    }
    return lines + (isRow ? "\n" : "\n\n");
}

std::string
Definition(const std::string& name, const Json& value)
{
    if (!value.is_array())
    {
        return fmt::format("{} = {}\n", name, Value(value));
    }
    const std::string count = fmt::format("{}_count = {}\n", name, value.size());
    if (value.empty() || value.front().is_array())
    {
        return fmt::format("{}${} << END\n{}END\n", count, name, Lines(value));
    }
    std::vector<std::string> items;
    std::transform(value.begin(), value.end(), std::back_inserter(items), Value);
    return fmt::format("{}array {}[{}] = [{}]\n", count, name, items.size(),
                       fmt::join(items, ", "));
}

} // namespace

std::string
RunGnuplot(const PlotRequest& request, const Json& data)
{
    const TemporaryFolder folder;
    for (const auto& [name, text] : TEMPLATES)
    {
        WriteFile(folder.Path() / name, text);
    }
    Json all = data;
    all.update({{"plot_format", request.extension},
                {"plot_width", request.width},
                {"plot_height", request.height}});
    std::string script = "cd " + Quoted(folder.Path()) + '\n';
    for (const auto& [name, value] : all.items())
    {
        script += Definition(name, value);
    }
    WriteFile(folder.Path() / "data", script);
    Command command;
    command.arguments = {"gnuplot", "--default-settings", folder.Path() / "data", "style.gnuplot",
                         request.name + ".gnuplot"};
    command.captureIn = folder.Path();
    if (!Execute(command).Succeeded())
    {
        throw std::runtime_error("gnuplot failed: " + ReadFile(folder.Path() / "stderr"));
    }
    return ReadFile(folder.Path() / "stdout");
}

std::string
ColourOf(const std::string& shortName)
{
    // Okabe and Ito's palette, which colour-blind readers can tell apart.
    static const std::map<std::string, std::string> colours{
        {"FastCalendar", "#D55E00"},  {"Map", "#0072B2"},      {"Heap", "#009E73"},
        {"PriorityQueue", "#56B4E9"}, {"Calendar", "#CC79A7"}, {"Boost4Heap", "#E69F00"},
        {"RadixHeap", "#333333"}};
    const auto found = colours.find(shortName);
    return found != colours.end() ? found->second : "#999999";
}

Json
BarsData(const std::vector<Bar>& bars)
{
    // A scheduler that collapses must not flatten all the others.
    std::vector<double> values{1e-9, 1e-9};
    for (const Bar& bar : bars)
    {
        values.push_back(bar.high);
    }
    std::sort(values.begin(), values.end(), std::greater<>());
    const double longest = bars.size() > 2 ? std::min(values[0], 2 * values[1]) : values[0];
    Json data{{"bar_longest", longest}, {"bars", Json::array()}};
    for (const Bar& bar : bars)
    {
        data["bars"].push_back({std::min(bar.value, longest), std::min(bar.low, longest),
                                std::min(bar.high, longest),
                                std::stoi(ColourOf(bar.name).substr(1), nullptr, 16)});
        data["bar_names"].push_back(bar.name);
        data["bar_labels"].push_back(bar.label + (bar.value > longest ? ", off the scale" : ""));
    }
    return data;
}

} // namespace ns3::fastcalendar
