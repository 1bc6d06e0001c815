// SPDX-License-Identifier: GPL-2.0-only

#ifndef FAST_CALENDAR_STATISTICS_H
#define FAST_CALENDAR_STATISTICS_H

#include <vector>

namespace ns3::fastcalendar
{

/// The values must not be empty.
double Median(std::vector<double> values);
/// Half of the range, as a part of the median.
double Spread(const std::vector<double>& values);
double GeometricMean(const std::vector<double>& values);

/// A ratio and its 95% confidence interval.
struct Ratio
{
    double value;
    double low;
    double high;

    bool IsMeasurable() const
    {
        return low > 1 || high < 1;
    }
};

/// The ratio of two series that were measured in pairs, at least two: Student's t on the
/// logarithms of each pair's ratio, so that a slow spell of the machine cancels out.
Ratio PairedRatio(const std::vector<double>& numerators, const std::vector<double>& denominators);

} // namespace ns3::fastcalendar

#endif
