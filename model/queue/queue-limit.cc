// SPDX-License-Identifier: GPL-2.0-only

// Moving the limit, and with it events between the calendar and the front.

#include "queue.h"

namespace ns3
{
namespace fastcalendar
{
namespace
{

/// With fewer, the limit lags behind the wheel's top. More make a long call.
constexpr int BATCHES_PER_TURN = 4;
/// Events between two reviews of a wheel that is not crowded. Fewer cost time; more slow its
/// sizing.
constexpr uint64_t EVENTS_PER_REVIEW = 64;

} // namespace

/// Brings the next events closer to an empty front. It may still be empty afterwards.
void
Queue::Refill()
{
    // A wheel that has given up would take the same events, and spill them, for ever.
    if (InWheel() && m_policy.Wanted() != Mode::WHEEL)
    {
        m_wheel = WheelFront(&m_context);
        m_mode = Mode::ARRAY;
    }
    if (Population() == 0 || (m_timers.IsOpen() && !Before(m_limit, LastKeyAt(m_timers.Gate()))))
    {
        ++m_context.report.sweeps;
        m_context.work.visited +=
            m_timers.Sweep([this](const Entry& entry) { m_calendar.Insert(entry, m_context); });
        return;
    }
    TakeBatch(m_timers.Gate());
    if (InWheel())
    {
        m_wheel.Start(m_wheel.GetGeometry(), m_array.Empty() ? m_limit.ts : m_array.Begin()->ts);
        LoadWheel();
    }
}

/// Raises the limit, up to `lastTick` at most, and sorts the events that it passes into the array.
void
Queue::TakeBatch(uint64_t lastTick)
{
    Demand demand{Population(), m_pops, m_array.LongestBatch(), Demand::ONE_BUCKET, 0, lastTick};
    if (InWheel())
    {
        demand.windowBits = m_wheel.GetGeometry().YearBits() - 1;
        demand.ticksMore = uint64_t{1} << demand.windowBits;
    }
    m_calendar.TakeBatch(demand, m_batch, m_context);
    m_limit = m_batch.limit;
    m_array.Load(m_batch, m_context);
    m_context.work.loaded += m_array.Size();
    ++m_context.work.refills;
}

/// Replaces the front with a wheel of the wanted geometry.
void
Queue::StartWheel(uint64_t now)
{
    Spill();
    m_mode = Mode::WHEEL;
    m_wheel.Start(m_wheelSizing.Wanted(), now);
    ExtendWheel();
}

/// Raises the limit towards the wheel's top.
void
Queue::ExtendWheel()
{
    const Key top = LastKeyAt(std::min(m_wheel.Top(), m_timers.Gate()));
    for (int batch = 0;
         batch < BATCHES_PER_TURN && Before(m_limit, top) && m_policy.Wanted() == Mode::WHEEL;
         ++batch)
    {
        if (!m_calendar.MayHaveUpTo(top.ts))
        {
            m_limit = top;
            return;
        }
        TakeBatch(top.ts);
        LoadWheel();
    }
}

/// Moves a batch on from the array.
void
Queue::LoadWheel()
{
    while (!m_array.Empty() && m_wheel.Insert(*m_array.Begin()))
    {
        m_array.Pop();
    }
    if (!m_array.Empty())
    {
        GiveUp(Mode::WHEEL);
        Spill();
    }
}

void
Queue::SpillIfCrowded()
{
    if (m_wheel.IsCrowded())
    {
        ReviewWheel();
    }
    else if (m_array.IsCrowded())
    {
        Spill();
    }
}

void
Queue::ReviewWheel()
{
    m_reviewAt = Events() + EVENTS_PER_REVIEW;
    if (!m_wheelSizing.Review(GetEffort()))
    {
        GiveUp(Mode::WHEEL);
        Spill();
    }
    else if (InWheel() && m_wheelSizing.Wanted() != m_wheel.GetGeometry())
    {
        StartWheel(m_wheel.Now());
    }
}

/// Until the next refill, every insert is an append to a bucket.
void
Queue::Spill()
{
    const auto giveBack = [this](const Entry& entry) {
        ++m_context.work.moved;
        m_calendar.Insert(entry, m_context);
    };
    // Inserts with no pop between them would have crowded the array however short it was at first.
    if (m_array.IsCrowded() && m_pops > m_popsAtSpill)
    {
        m_array.ShortenBatches();
    }
    if (InWheel())
    {
        while (!m_wheel.Empty())
        {
            giveBack(m_wheel.Pop());
        }
        m_wheel.Start(m_wheel.GetGeometry(), 0);
    }
    m_array.Drain(giveBack);
    m_limit = {0, 0};
    m_popsAtSpill = m_pops;
    ++m_context.report.spills;
}

} // namespace fastcalendar
} // namespace ns3
