// SPDX-License-Identifier: GPL-2.0-only

#ifndef FAST_CALENDAR_DELAYS_H
#define FAST_CALENDAR_DELAYS_H

#include <algorithm>
#include <cmath>
#include <functional>
#include <random>
#include <vector>

namespace ns3::fastcalendar
{

using Random = std::mt19937_64;
/// Draws a delay in seconds.
using Distribution = std::function<double(Random&)>;

constexpr double TICKS_PER_SECOND = 1e9;
/// Too many delays for a branch predictor to learn, and enough steps for a steady time.
constexpr uint64_t STEPS = 1 << 20;

inline double
Unit(Random& random)
{
    return std::generate_canonical<double, 53>(random);
}

inline double
Exponential(Random& random)
{
    return -std::log1p(-Unit(random));
}

inline uint64_t
Ticks(double seconds)
{
    return static_cast<uint64_t>(seconds * TICKS_PER_SECOND);
}

inline std::vector<uint64_t>
Draw(uint64_t count, Random& random, const Distribution& distribution, double scale = 1)
{
    std::vector<uint64_t> delays(count);
    std::generate(delays.begin(), delays.end(),
                  [&] { return Ticks(distribution(random) * scale); });
    return delays;
}

/// The times of `size` pending events: each is part way through one of the delays, and long delays
/// are pending more often, in proportion to their length.
inline std::vector<uint64_t>
SteadyState(uint64_t size, Random& random, const std::vector<uint64_t>& delays)
{
    const auto longest = static_cast<double>(*std::max_element(delays.begin(), delays.end()));
    std::vector<uint64_t> times;
    times.reserve(size);
    for (size_t i = 0; times.size() < size; ++i)
    {
        if (const auto left = static_cast<uint64_t>(Unit(random) * longest);
            left < delays[i % delays.size()])
        {
            times.push_back(left);
        }
    }
    return times;
}

} // namespace ns3::fastcalendar

#endif
