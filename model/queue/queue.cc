// SPDX-License-Identifier: GPL-2.0-only

// The rest of each call, after its quick part in queue.h.

#include "queue.h"

#include "ns3/abort.h"

namespace ns3
{
namespace fastcalendar
{
namespace
{

/// The failure may come while events are being moved, so a caller must not catch it and go on.
template <typename Call>
auto
StopIfMemoryRunsOut(const Queue& queue, Call call) -> decltype(call())
{
    try
    {
        return call();
    }
    catch (const std::bad_alloc&)
    {
        NS_FATAL_ERROR("FastCalendarScheduler: out of memory, with " << queue.Size()
                                                                     << " events pending");
    }
}

} // namespace

// Each place has a function of its own, so that none has to save registers for another.

void
Queue::InsertInArray(const Scheduler::Event& ev)
{
    if (!FAST_CALENDAR_LIKELY(!InWheel() && m_array.TryInsert(ToEntry(ev), m_context.work)))
    {
        InsertSlowly(ev);
    }
}

void
Queue::InsertInLists(const Scheduler::Event& ev)
{
    if (!FAST_CALENDAR_LIKELY(m_lists->TryInsert(ToEntry(ev))))
    {
        InsertSlowly(ev);
    }
}

void
Queue::InsertBeyondLimit(const Scheduler::Event& ev)
{
    const Entry entry = ToEntry(ev);
    ++m_context.work.deferred;
    if (!FAST_CALENDAR_LIKELY(m_timers.Takes(entry) ? m_timers.TryInsert(entry)
                                                    : m_calendar.TryInsert(entry)))
    {
        InsertSlowly(ev);
    }
}

__attribute__((noinline)) void
Queue::InsertSlowly(const Scheduler::Event& ev)
{
    StopIfMemoryRunsOut(*this, [&] {
        FollowPolicy();
        const Entry entry = ToEntry(ev);
        if (!m_lists || m_policy.Wanted() != Mode::LISTS ||
            !m_lists->Insert(entry, m_context, [this](const Entry& evicted) { Place(evicted); }))
        {
            Place(entry);
        }
        Settle();
    });
}

/// Puts an event that no delay list takes where it belongs.
void
Queue::Place(const Entry& entry)
{
    if (m_timers.Takes(entry))
    {
        if (!m_timers.TryInsert(entry))
        {
            m_calendar.Insert(m_timers.Displace(entry), m_context);
        }
    }
    else if (!BelongsInFront(entry))
    {
        m_calendar.Insert(entry, m_context);
    }
    else if (InWheel() ? m_wheel.Insert(entry) : m_array.Insert(entry, m_context.work))
    {
        SpillIfCrowded();
    }
    else
    {
        GiveUp(Mode::WHEEL);
        Spill();
        Place(entry);
    }
}

const Entry&
Queue::PeekSlowly()
{
    NS_ABORT_MSG_IF(Empty(), "FastCalendarScheduler: PeekNext on an empty queue");
    return *StopIfMemoryRunsOut(*this, [this]() -> const Entry* {
        const Entry* const listed = FirstIfListed();
        return listed != nullptr ? listed : &FirstUnlisted();
    });
}

/// The next event if it is in a delay list, or else null.
const Entry*
Queue::FirstIfListed()
{
    if (!m_lists)
    {
        return nullptr;
    }
    if (const Entry* const first = m_lists->First(m_context))
    {
        return first;
    }
    m_lists->BoundUnlisted(Listed() < Size() ? KeyOf(FirstUnlisted()) : LastKeyAt(LAST_TICK),
                           m_context);
    return m_lists->First(m_context);
}

/// The first event outside the delay lists. There must be one.
const Entry&
Queue::FirstUnlisted()
{
    while (m_wheel.Empty() && m_array.Empty())
    {
        Refill();
        Settle();
    }
    return InWheel() ? m_wheel.First() : *m_array.Begin();
}

const Entry&
Queue::PopFromLists()
{
    if (m_slack <= 0)
    {
        return PopSlowly();
    }
    const Entry* next = m_lists->TryPop(m_context);
    if (!FAST_CALENDAR_LIKELY(next != nullptr))
    {
        if (m_array.Empty() || !m_lists->YieldsTo(*m_array.Begin()))
        {
            return PopSlowly();
        }
        next = &m_array.Pop();
    }
    CountPop();
    return *next;
}

__attribute__((noinline)) const Entry&
Queue::PopSlowly()
{
    NS_ABORT_MSG_IF(Empty(), "FastCalendarScheduler: RemoveNext on an empty queue");
    StopIfMemoryRunsOut(*this, [this] {
        if (const Entry* const listed = FirstIfListed())
        {
            Store(m_popped, *listed);
            m_lists->DropFirst(m_context.pool);
        }
        else
        {
            FirstUnlisted();
            Store(m_popped, InWheel() ? m_wheel.Pop() : m_array.Pop());
        }
        CountPop();
        if (InWheel() && m_wheel.Turn())
        {
            ExtendWheel();
        }
        FollowPolicy();
        if (m_lists)
        {
            m_lists->NotePop(m_popped.ts);
        }
        ReleaseIfWasteful();
    });
    return m_popped;
}

bool
Queue::RemoveSlowly(Key key)
{
    return StopIfMemoryRunsOut(*this, [&]() -> bool {
        if (BelongsInFront(key) &&
            (InWheel() ? m_wheel.Remove(key) : m_array.Remove(key, m_context.work)))
        {
            SpillIfCrowded();
        }
        else if (!m_timers.TryRemove(key) && !RemoveBySearch(key))
        {
            return false;
        }
        CountRemoval();
        ReleaseIfWasteful();
        return true;
    });
}

/// Searches the calendar and the lists. Enough such removals open the timer table.
bool
Queue::RemoveBySearch(const Key& key)
{
    if (!m_calendar.Remove(key, Size(), m_context) && !(m_lists && m_lists->Remove(key, m_context)))
    {
        return false;
    }
    m_timers.NoteMiss(key, Size(), m_pops, m_context.pool.Bytes());
    if (m_limit.ts > m_timers.Gate())
    {
        Spill();
    }
    return true;
}

} // namespace fastcalendar
} // namespace ns3
