// SPDX-License-Identifier: GPL-2.0-only

#ifndef FAST_CALENDAR_SIZING_H
#define FAST_CALENDAR_SIZING_H

#include "ring.h"

#include <array>

namespace ns3
{
namespace fastcalendar
{

/// The number of buckets, as a power of two, for a population.
unsigned BucketBitsFor(size_t population);

/// True if `bucketBits` is too far from what suits the population.
bool NeedsResize(unsigned bucketBits, size_t population);

/// A bounded sample of the time between consecutive events, and the width that follows from it.
class WidthSample
{
  public:
    /// Enough to outvote two outliers.
    static constexpr size_t SIZE = 16;

    bool IsComplete() const
    {
        return m_count == SIZE;
    }

    /// The events that have passed since the last mark.
    uint64_t Since(uint64_t events) const
    {
        return events - m_events;
    }

    /// Notes that `events` had passed in all by time `ts`, which adds one spacing to the sample.
    void Mark(uint64_t events, uint64_t ts);

    /// Starts the next sample from here.
    void Restart(uint64_t events, uint64_t ts);

    /// The geometry for a population. It keeps what is near enough in `current`, and keeps the
    /// width if the sample holds only ties. `directShare` of the events went straight to the front.
    Geometry Choose(Geometry current, size_t population, double directShare) const;

  private:
    double MeanSpacing() const;

    std::array<double, SIZE> m_spacings{};
    size_t m_count = 0;
    uint64_t m_events = 0;
    uint64_t m_ts = 0;
};

/// Decides when the calendar takes a new geometry, from the events that leave it.
class SizingPolicy
{
  public:
    /// What the queue knows as it opens a bucket.
    struct Observation
    {
        uint64_t ts;
        uint64_t departures;
        int64_t fromBuckets; ///< Events that came to the front from buckets, less those sent back.
        size_t population;
        uint64_t work;
        uint64_t years;
    };

    /// Returns true when it is time to reconsider the geometry, and sets it.
    bool Review(const Observation& now, Geometry& geometry)
    {
        const bool misfit = NeedsResize(geometry.bucketBits, now.population);
        const uint64_t stride = misfit ? HURRIED_STRIDE : LEAST_STRIDE + now.population / PACE;
        return m_sample.Since(now.departures) >= stride && TakeSample(now, misfit, geometry);
    }

  private:
    /// Events between marks: several bursts' worth, so that the mean covers the lulls too.
    static constexpr uint64_t LEAST_STRIDE = 256;
    /// A sample then lasts for half the population, which pays for the moves that it may cause.
    static constexpr uint64_t PACE = 2 * WidthSample::SIZE;
    /// After the population has changed, that change has paid already.
    static constexpr uint64_t HURRIED_STRIDE = 32;

    bool TakeSample(const Observation& now, bool misfit, Geometry& geometry);

    WidthSample m_sample;
    Observation m_lastReview{};
};

} // namespace fastcalendar
} // namespace ns3

#endif
