// SPDX-License-Identifier: GPL-2.0-only

#include "statistics.h"

#include <algorithm>
#include <boost/math/distributions/students_t.hpp>
#include <cmath>

namespace ns3::fastcalendar
{

double
Median(std::vector<double> values)
{
    std::sort(values.begin(), values.end());
    return (values[values.size() / 2] + values[(values.size() - 1) / 2]) / 2;
}

double
Spread(const std::vector<double>& values)
{
    const auto [least, most] = std::minmax_element(values.begin(), values.end());
    return *most > *least ? (*most - *least) / 2 / Median(values) : 0;
}

double
GeometricMean(const std::vector<double>& values)
{
    double sum = 0;
    for (const double value : values)
    {
        sum += std::log(value);
    }
    return std::exp(sum / static_cast<double>(values.size()));
}

Ratio
PairedRatio(const std::vector<double>& numerators, const std::vector<double>& denominators)
{
    std::vector<double> ratios(std::min(numerators.size(), denominators.size()));
    std::transform(numerators.begin(), numerators.begin() + static_cast<ptrdiff_t>(ratios.size()),
                   denominators.begin(), ratios.begin(), std::divides<>());
    const double mean = GeometricMean(ratios);
    double squares = 0;
    for (const double ratio : ratios)
    {
        squares += std::pow(std::log(ratio / mean), 2);
    }
    const auto count = static_cast<double>(ratios.size());
    const double t = quantile(boost::math::students_t(count - 1), 0.975);
    const double factor = std::exp(t * std::sqrt(squares / (count - 1) / count));
    return {mean, mean / factor, mean * factor};
}

} // namespace ns3::fastcalendar
