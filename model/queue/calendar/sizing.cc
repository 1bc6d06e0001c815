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

/// The buckets of the smallest calendar. They grow with the cube root of the population, so that a
/// year lasts about ten populations. With fewer, many delays reach beyond it.
constexpr unsigned FEWEST_BUCKET_BITS = 5;
/// The longest spacings are left out of the mean: one idle spell must not set the width.
constexpr size_t OUTLIERS = 2;
/// The width stays until it is off by a factor of two. With less, rounding would make it swing.
constexpr double WIDTH_TOLERANCE_BITS = 1.0;
/// Loading an event and sorting it takes two moves. Much more means that the width is wrong.
constexpr double USUAL_WORK_PER_EVENT = 2.5;
/// Events in a bucket, in square roots of the population.
constexpr double ROOTS = 3;
/// From this population on, the ends of thin buckets outgrow the cache. It is then faster to keep
/// fat ones, and split each as it comes due.
constexpr size_t HUGE_POPULATION = 500000;
constexpr double ROOTS_IF_HUGE = 24;
/// The inserts that the array should draw while it holds one bucket. With more it gets crowded, and
/// with fewer it is refilled too often.
constexpr double MOST_ARRAY_INSERTS = 64;
/// Events between marks. With fewer, a mark sees only a burst or only a lull. A sample also lasts
/// for half the population, which pays for the moves that it may cause, unless a change in the
/// population has paid already: then it hurries.
constexpr uint64_t LEAST_STRIDE = 256;
constexpr uint64_t HURRIED_STRIDE = 32;

/// The bucket's width for a spacing, as a power of two.
double
WidthBitsFor(double spacing, size_t population, double arrayShare)
{
    // Fat buckets spread the cost of a refill, thin ones keep inserts out of the front. The square
    // root of the population balances the two.
    const double root = std::sqrt(static_cast<double>(population) + 1);
    return std::log2(population >= HUGE_POPULATION
                         ? spacing * ROOTS_IF_HUGE * root
                         : spacing / (1 / (ROOTS * root) + arrayShare / MOST_ARRAY_INSERTS));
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

double
WidthSample::MeanSpacing() const
{
    std::array<double, SIZE> sorted = m_spacings;
    std::sort(sorted.begin(), sorted.end());
    return std::accumulate(sorted.begin(), sorted.end() - OUTLIERS, 0.0) / (SIZE - OUTLIERS);
}

Geometry
WidthSample::Choose(Geometry current, size_t population, double arrayShare) const
{
    Geometry chosen = current;
    if (NeedsResize(current.bucketBits, population))
    {
        chosen.bucketBits = BucketBitsFor(population);
    }
    const double spacing = MeanSpacing();
    if (spacing > 0)
    {
        const double bits = std::max(WidthBitsFor(spacing, population, arrayShare), 0.0);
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
SizingPolicy::Observe(uint64_t ts, const Demand& demand, const QueueWork& work)
{
    const bool misfit = NeedsResize(m_wanted.bucketBits, demand.population);
    const uint64_t stride =
        misfit ? HURRIED_STRIDE : LEAST_STRIDE + demand.population / (2 * WidthSample::SIZE);
    if (m_sample.Since(demand.popped) < stride || m_sample.IsAt(ts))
    {
        return false;
    }
    m_sample.Mark(demand.popped, ts);
    if (!m_sample.IsComplete())
    {
        return false;
    }
    const auto perEvent = [&](uint64_t from, uint64_t to) {
        return static_cast<double>(to - from) /
               static_cast<double>(demand.popped - m_poppedAtStart);
    };
    const double loaded = perEvent(m_workAtStart.loaded, work.loaded);
    const bool drifted = loaded + perEvent(m_workAtStart.stepped, work.stepped) +
                             perEvent(m_workAtStart.moved, work.moved) +
                             perEvent(m_workAtStart.shifted, work.shifted) +
                             perEvent(m_workAtStart.visited, work.visited) >
                         USUAL_WORK_PER_EVENT;
    const bool due = misfit || drifted || m_wrapped;
    if (due)
    {
        const bool forArray = demand.windowBits == Demand::ONE_BUCKET;
        m_wanted =
            m_sample.Choose(m_wanted, demand.population, forArray ? std::max(1 - loaded, 0.0) : 0);
    }
    m_sample = WidthSample(demand.popped, ts);
    m_poppedAtStart = demand.popped;
    m_workAtStart = work;
    m_wrapped = false;
    return due;
}

} // namespace fastcalendar
} // namespace ns3
