// SPDX-License-Identifier: GPL-2.0-only

#include "sizing.h"

#include <cmath>
#include <numeric>

namespace ns3
{
namespace fastcalendar
{
namespace
{

/// The longest spacings are left out of the mean: one idle spell must not set the width.
constexpr size_t OUTLIERS = 2;
/// The buckets of the smallest calendar. They grow with the cube root of the population, which
/// makes a year last about ten populations or more: few delays reach beyond that.
constexpr unsigned FEWEST_BUCKET_BITS = 5;
/// The width stays until it is off by more than a factor of two.
constexpr double WIDTH_TOLERANCE_BITS = 1.0;
/// Copying an event to the front and sorting it takes two moves; more means a misfit.
constexpr double USUAL_WORK_PER_EVENT = 2.5;

/// From this population on, the buckets' ends outgrow the cache.
constexpr size_t HUGE_POPULATION = 500000;
/// The inserts that an open bucket should draw at most.
constexpr double DIRECT_INSERTS = 64;

/// Fat buckets spread the cost of opening, thin ones keep inserts out of the open bucket. The
/// square root of the population balances the two. A huge queue does better with far fatter
/// buckets that it splits on opening, and one that sends many inserts to the front with thinner.
double
EventsPerBucket(size_t population, double directShare)
{
    const double balanced =
        (population < HUGE_POPULATION ? 3 : 24) * std::sqrt(static_cast<double>(population) + 1);
    return 1 / (1 / balanced + directShare / DIRECT_INSERTS);
}

} // namespace

unsigned
BucketBitsFor(size_t population)
{
    return FEWEST_BUCKET_BITS + BitWidth(population) / 3;
}

bool
NeedsResize(unsigned bucketBits, size_t population)
{
    // The hysteresis: the count must be wrong for half and for twice the population too.
    return bucketBits < BucketBitsFor(population / 2) || bucketBits > BucketBitsFor(population * 2);
}

void
WidthSample::Mark(uint64_t events, uint64_t ts)
{
    const uint64_t elapsed = ts > m_ts ? ts - m_ts : 0;
    m_spacings[m_count++] = static_cast<double>(elapsed) / static_cast<double>(Since(events));
    m_events = events;
    m_ts = ts;
}

void
WidthSample::Restart(uint64_t events, uint64_t ts)
{
    *this = WidthSample();
    m_events = events;
    m_ts = ts;
}

double
WidthSample::MeanSpacing() const
{
    std::array<double, SIZE> sorted = m_spacings;
    std::sort(sorted.begin(), sorted.end());
    return std::accumulate(sorted.begin(), sorted.end() - OUTLIERS, 0.0) / (SIZE - OUTLIERS);
}

Geometry
WidthSample::Choose(Geometry current, size_t population, double directShare) const
{
    Geometry chosen = current;
    if (NeedsResize(current.bucketBits, population))
    {
        chosen.bucketBits = BucketBitsFor(population);
    }
    const double width = MeanSpacing() * EventsPerBucket(population, directShare);
    if (width > 0)
    {
        const double bits = std::max(std::log2(width), 0.0);
        if (chosen.bucketBits != current.bucketBits ||
            std::abs(bits - current.widthBits) > WIDTH_TOLERANCE_BITS)
        {
            chosen.widthBits = static_cast<unsigned>(std::lround(bits));
        }
    }
    chosen.widthBits = std::min(chosen.widthBits, LONGEST_YEAR_BITS - chosen.bucketBits);
    return chosen;
}

bool
SizingPolicy::TakeSample(const Observation& now, bool misfit, Geometry& geometry)
{
    m_sample.Mark(now.departures, now.ts);
    if (!m_sample.IsComplete())
    {
        return false;
    }
    const bool wrapped = now.years != m_lastReview.years;
    const auto departures = static_cast<double>(now.departures - m_lastReview.departures);
    const bool drifted =
        static_cast<double>(now.work - m_lastReview.work) > USUAL_WORK_PER_EVENT * departures;
    const bool due = misfit || wrapped || drifted;
    if (due)
    {
        const double bucketShare =
            static_cast<double>(now.fromBuckets - m_lastReview.fromBuckets) / departures;
        geometry = m_sample.Choose(geometry, now.population, std::max(1 - bucketShare, 0.0));
    }
    m_sample.Restart(now.departures, now.ts);
    m_lastReview = now;
    return due;
}

} // namespace fastcalendar
} // namespace ns3
