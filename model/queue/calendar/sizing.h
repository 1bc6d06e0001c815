// SPDX-License-Identifier: GPL-2.0-only

#ifndef FAST_CALENDAR_SIZING_H
#define FAST_CALENDAR_SIZING_H

#include "ring.h"

#include <array>

namespace ns3
{
namespace fastcalendar
{

/// What a refill asks of the calendar.
struct Demand
{
    /// For `windowBits`: whatever the width of a bucket is.
    static constexpr unsigned ONE_BUCKET = 65;

    size_t population;
    uint64_t popped;     ///< Events popped so far, which the width is sampled from.
    size_t longest;      ///< The longest list to take whole. A batch ends at a quarter of this.
    unsigned windowBits; ///< Take from one stretch of 2^windowBits ticks, aligned to its length.
    uint64_t ticksMore;  ///< And from this many ticks after it.
    uint64_t lastTick;   ///< But nothing after this.
};

/// Resizing: the number of buckets, as a power of two, for a population.
unsigned BucketBitsFor(size_t population);

/// True if `bucketBits` is too far from what suits the population.
bool NeedsResize(unsigned bucketBits, size_t population);

/// The sampled width: a bounded sample of the time between consecutive events.
class WidthSample
{
  public:
    /// With fewer spacings, the outliers are too large a part; with more, the width lags.
    static constexpr size_t SIZE = 16;

    /// Starts a sample at time `ts`, by which `events` had passed in all.
    explicit WidthSample(uint64_t events = 0, uint64_t ts = 0)
        : m_events(events),
          m_ts(ts)
    {
    }

    bool IsComplete() const
    {
        return m_count == SIZE;
    }

    /// The events that have passed since the last mark.
    uint64_t Since(uint64_t events) const
    {
        return events - m_events;
    }

    /// A mark must wait for the clock to move: ties count as density, but have no spacing.
    bool IsAt(uint64_t ts) const
    {
        return ts == m_ts;
    }

    /// Notes that `events` had passed in all by time `ts`, which adds one spacing to the sample.
    void Mark(uint64_t events, uint64_t ts);

    /// The geometry for a population. It keeps what is near enough in `current`, and keeps the
    /// width if the sample holds only ties. `arrayShare` of the inserts went into the array.
    Geometry Choose(Geometry current, size_t population, double arrayShare) const;

  private:
    double MeanSpacing() const;

    std::array<double, SIZE> m_spacings{};
    size_t m_count = 0;
    uint64_t m_events;
    uint64_t m_ts;
};

/// Decides when the calendar takes a new geometry, from the events that leave it.
class SizingPolicy
{
  public:
    Geometry Wanted() const
    {
        return m_wanted;
    }

    /// Call at each refill, whose events start at `ts`. Returns true if it chose a geometry, which
    /// may be the same again.
    bool Observe(uint64_t ts, const Demand& demand, const QueueWork& work);

    void NoteWrap()
    {
        m_wrapped = true;
    }

  private:
    /// One bucket holds everything until there is a sample.
    Geometry m_wanted{0, LONGEST_YEAR_BITS};
    WidthSample m_sample;
    // Since the sample began:
    uint64_t m_poppedAtStart = 0;
    QueueWork m_workAtStart;
    bool m_wrapped = false;
};

} // namespace fastcalendar
} // namespace ns3

#endif
