// SPDX-License-Identifier: GPL-2.0-only

#ifndef FAST_CALENDAR_PLOT_H
#define FAST_CALENDAR_PLOT_H

#include <nlohmann/json_fwd.hpp>
#include <string>
#include <vector>

namespace ns3::fastcalendar
{

using Json = nlohmann::ordered_json;

/// A plot is a template, which is any NAME.gnuplot under tool/, and its data. The build embeds the
/// templates, and one can `load` another. Each member of the data is defined for the template:
///
///     "x": a number, truth value or text    the variable x; null is NaN
///     "x": [a, b]                           the array x[1], x[2]
///     "x": [[1, 2], [3, 4]]                 the data block $x, a row to a line; numbers only
///     "x": [[[1, 2]], [[3, 4]]]             $x in parts: `plot for [i=1:x_count] $x index i-1`
///
/// Each list also has its length in x_count. Nothing in a text is expanded or run. Label tics
/// with `using ...:xtic(x[i])`, since `set xtics` would read a text as a format.
struct PlotRequest
{
    std::string name; ///< The template's, without ".gnuplot".
    int width;
    int height;
    std::string extension; ///< ".svg", ".png" or ".pdf".
};

/// The bytes of the picture. Throws std::runtime_error if gnuplot fails.
std::string RunGnuplot(const PlotRequest& request, const Json& data);

/// The same colour for a scheduler in every plot, as "#RRGGBB".
std::string ColourOf(const std::string& shortName);

struct Bar
{
    std::string name;
    double value;
    std::string label;
    double low = value; ///< The ends of its error bar, if it has one.
    double high = value;
};

/// The data for `load 'bars.gnuplot'`, which draws horizontal bars, the first on top.
Json BarsData(const std::vector<Bar>& bars);

} // namespace ns3::fastcalendar

#endif
