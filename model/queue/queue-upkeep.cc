// SPDX-License-Identifier: GPL-2.0-only

// Changing the mode, and giving memory back.

#include "queue.h"

namespace ns3
{
namespace fastcalendar
{
namespace
{

/// An empty queue keeps up to this, so that one which empties often need not start afresh.
constexpr size_t SMALL_BYTES = size_t{15} << 10;
/// A larger pool is replaced at this ratio of room to events. With less, the events that must move
/// make a long call; with more, memory stays idle. A small pool is not worth replacing.
constexpr size_t WASTEFUL_RATIO = 128;
constexpr size_t SMALL_POOL_BYTES = size_t{1} << 20;

} // namespace

/// Call in a slow call, while no event is on its way between two places.
void
Queue::FollowPolicy()
{
    const Mode wanted = m_policy.Wanted();
    if (m_lists && m_lists->AreMissesCommon())
    {
        GiveUp(Mode::LISTS);
    }
    else if (m_mode == m_policy.Wanted() && m_policy.IsTermOver(Events(), Listed()))
    {
        m_policy.EndTerm(GetEffort());
    }
    if (wanted != Mode::WHEEL && m_policy.Wanted() == Mode::WHEEL)
    {
        const uint64_t now = m_array.Empty() ? m_popped.ts : m_array.Begin()->ts;
        m_wheelSizing.Start(GetEffort(), now / (m_pops + 1));
    }
    if (m_policy.Wanted() == Mode::WHEEL && Events() >= m_reviewAt)
    {
        ReviewWheel();
    }
    if (m_mode != m_policy.Wanted())
    {
        SwitchMode();
    }
}

/// Does nothing unless the queue is in this mode, and meant to stay.
void
Queue::GiveUp(Mode mode)
{
    if (m_mode == mode && m_policy.Wanted() == mode)
    {
        m_policy.GiveUp(GetEffort());
    }
}

/// Takes a step towards the wanted mode. Lists are emptied first, into the array and the calendar.
void
Queue::SwitchMode()
{
    if (m_lists)
    {
        if (!m_lists->MoveSomeOut(m_context, [this](const Entry& evicted) { Place(evicted); }))
        {
            return;
        }
        m_lists.reset();
    }
    const Mode mode = m_policy.Wanted();
    if (InWheel())
    {
        Spill();
        m_wheel = WheelFront(&m_context);
    }
    if (m_mode != Mode::ARRAY)
    {
        // The next mode is not charged for clearing up after this one.
        m_policy.StartTerm(GetEffort());
    }
    m_mode = Mode::ARRAY;
    if (mode == Mode::LISTS)
    {
        m_lists.reset(new DelayLists(m_context.pool));
        m_mode = mode;
    }
    if (mode == Mode::WHEEL)
    {
        StartWheel(m_popped.ts);
    }
}

size_t
Queue::BytesButRings() const
{
    return sizeof(Queue) + m_array.Bytes() + m_wheel.Bytes() + m_timers.Bytes() +
           (m_lists ? m_lists->Bytes() : 0) + m_context.pool.Bytes();
}

/// Call at the end of each slow call. It sets the bounds within which quick calls may work.
void
Queue::Settle()
{
    if (InWheel())
    {
        m_wheel.Open(m_limit);
    }
    const size_t pool = m_context.pool.Bytes();
    if (pool > SMALL_POOL_BYTES)
    {
        SetReleaseBelow(pool / sizeof(Entry) / WASTEFUL_RATIO);
    }
    // An empty queue has no ring but the year.
    else if (m_releaseBelow == 0 &&
             BytesButRings() + m_calendar.Year().Size() * sizeof(Bucket) > SMALL_BYTES)
    {
        SetReleaseBelow(1);
    }
}

void
Queue::SetReleaseBelow(size_t size)
{
    m_slack = static_cast<ptrdiff_t>(Size()) - static_cast<ptrdiff_t>(size);
    m_releaseBelow = size;
}

/// The few events that are left pin down memory all over the pool, so every place starts afresh.
/// The policies keep what they have learnt, and the next slow call brings the mode back.
void
Queue::ReleaseIfWasteful()
{
    Settle();
    if (m_slack >= 0)
    {
        return;
    }
    std::vector<Entry> events;
    events.reserve(Size());
    ForEach([&events](const Entry& entry) { events.push_back(entry); });
    m_mode = Mode::ARRAY;
    m_limit = {0, 0};
    SetReleaseBelow(0);
    m_lists.reset();
    m_wheel = WheelFront(&m_context);
    m_array = SortedFront();
    m_calendar = Calendar();
    m_timers = TimerTable();
    m_context.pool = ChunkPool();
    for (const Entry& entry : events)
    {
        Place(entry);
    }
    m_context.work.moved += events.size();
    ++m_context.work.releases;
    Settle();
}

} // namespace fastcalendar
} // namespace ns3
