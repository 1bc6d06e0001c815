// SPDX-License-Identifier: GPL-2.0-only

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
constexpr size_t WASTEFUL_RATIO = 64;
constexpr size_t SMALL_POOL_BYTES = size_t{512} << 10;
/// In a queue no larger than this, an event is found as quickly as in the timer table.
constexpr size_t FEW_TIMERS = 4;
/// This few events all go in the front, without buckets. Half of what drives them out again.
constexpr size_t TINY_POPULATION = SortedFront::SHORT / 2;

} // namespace

void
Queue::Insert(const Entry& entry)
{
    ++m_inserted;
    if (m_mode != Mode::LISTS ||
        !m_lists->Insert(entry, m_context, [this](const Entry& evicted) { Place(evicted); }))
    {
        Place(entry);
    }
    FollowPolicy();
}

void
Queue::Place(const Entry& entry)
{
    switch (HomeOf(entry))
    {
    case Home::FRONT:
        PlaceInFront(entry);
        break;
    case Home::CALENDAR:
        m_calendar.Insert(entry, m_context);
        break;
    case Home::TIMER_TABLE:
        if (!m_timers.TryInsert(entry))
        {
            m_calendar.Insert(m_timers.Displace(entry), m_context);
        }
    }
}

void
Queue::PlaceInFront(const Entry& entry)
{
    if (InWheel() ? m_wheel.Insert(entry) : m_array.Insert(entry, m_context.work))
    {
        SpillIfCrowded(entry.ts);
        return;
    }
    if (InWheel())
    {
        GiveUp(Mode::WHEEL);
    }
    Spill();
    Place(entry);
}

const Entry&
Queue::Peek()
{
    const Entry* const listed = m_lists ? FirstIfListed() : nullptr;
    return listed != nullptr ? *listed : FirstUnlisted();
}

Entry
Queue::Pop()
{
    Entry next;
    if (const Entry* const listed = m_lists ? FirstIfListed() : nullptr)
    {
        Store(next, *listed);
        m_lists->DropFirst(m_context.pool);
    }
    else
    {
        FirstUnlisted();
        Store(next, InWheel() ? m_wheel.Pop() : m_array.Pop());
    }
    ++m_left;
    FollowPolicy();
    if (m_lists)
    {
        m_lists->NotePop(next.ts);
    }
    ReleaseIfWasteful();
    return next;
}

/// The next event if it is in a delay list, or else null.
const Entry*
Queue::FirstIfListed()
{
    // In other modes, events go to their places without the lists' hearing of it.
    const Entry* const first = m_mode == Mode::LISTS ? m_lists->First(m_context) : nullptr;
    if (first != nullptr)
    {
        return first;
    }
    m_lists->BoundUnlisted(Listed() < Size() ? KeyOf(FirstUnlisted()) : LastKeyAt(LAST_TICK),
                           m_context);
    return m_lists->First(m_context);
}

/// Removes an event that is not in the timer table.
bool
Queue::RemoveOrdered(const Key& key)
{
    if (HomeOf(key) == Home::FRONT &&
        (InWheel() ? m_wheel.Remove(key) : m_array.Remove(key, m_context.work)))
    {
        SpillIfCrowded(key.ts);
    }
    else if (!m_calendar.Remove(key, Size(), m_context) &&
             !(m_lists && m_lists->Remove(key, m_context)))
    {
        return false;
    }
    if (Size() > FEW_TIMERS)
    {
        m_timers.NoteMiss(Size(), Popped(), m_context.pool.Bytes());
        if (m_limit.ts > m_timers.Gate())
        {
            Spill();
        }
        NoteMemory();
    }
    return true;
}

/// Brings the next events closer. The front may still be empty afterwards.
void
Queue::Refill()
{
    // A wheel that has given up would take the same events, and spill them, for ever.
    if (InWheel() && m_policy.Wanted() != Mode::WHEEL)
    {
        m_mode = Mode::ARRAY;
    }
    const size_t population = Size() - Listed() - m_timers.Size();
    if (population == 0 || (m_timers.IsOpen() && !Before(m_limit, LastKeyAt(m_timers.Gate()))))
    {
        ++m_context.report.sweeps;
        m_context.work.visited +=
            m_timers.Sweep([this](const Entry& entry) { m_calendar.Insert(entry, m_context); });
        return;
    }
    Demand demand{population, Popped(), m_array.LongestBatch(),
                  population <= TINY_POPULATION ? 64 : Demand::ONE_BUCKET, m_timers.Gate()};
    if (InWheel())
    {
        m_wheel.Prepare(Size(), GetEffort().Traffic());
        demand.longest = WheelFront::LONGEST_BATCH;
        demand.windowBits = m_wheel.WindowBits();
    }
    m_calendar.TakeBatch(demand, m_batch, m_context);
    m_limit = m_batch.limit;
    m_context.work.loaded += m_batch.Size();
    ++m_context.work.refills;
    if (!InWheel())
    {
        m_array.Load(m_batch, m_context);
        if (m_array.Size() == population && population > TINY_POPULATION)
        {
            // Nothing later is known, so a limit far ahead would only draw the next burst into the
            // array.
            m_limit = KeyOf(m_array.End()[-1]);
        }
        return;
    }
    m_wheel.MoveTo(m_limit.ts);
    for (Slice& slice : m_batch.slices)
    {
        slice.list.Drain(m_context.pool, [this](const Entry& entry) {
            if (!TryPlace<Mode::WHEEL>(entry))
            {
                Place(entry);
            }
        });
    }
}

/// Call after a slow insert into the front, or a removal from it, at `ts`.
void
Queue::SpillIfCrowded(uint64_t ts)
{
    if (!InWheel())
    {
        if (m_array.IsCrowded())
        {
            Spill();
        }
    }
    else if (m_wheel.HasSpentAllowance() && m_wheel.NarrowIfCrowded(ts, GetEffort().Traffic()))
    {
        if (m_wheel.IsFinest())
        {
            GiveUp(Mode::WHEEL);
        }
        Spill();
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
    if (m_array.IsCrowded() && Popped() > m_poppedAtSpill)
    {
        m_array.ShortenBatches();
    }
    m_array.Drain(giveBack);
    while (InWheel() && m_wheel.FindFirst())
    {
        giveBack(m_wheel.Pop());
    }
    m_limit = {0, 0};
    m_poppedAtSpill = Popped();
    ++m_context.report.spills;
}

/// Call at the end of a slow call, when every event is in its place.
void
Queue::FollowPolicy()
{
    if (m_mode == Mode::LISTS && m_lists->AreMissesCommon())
    {
        GiveUp(Mode::LISTS);
    }
    else if (!IsSwitching() && m_policy.IsTermOver(Events(), Listed()))
    {
        m_policy.EndTerm(GetEffort());
    }
    if (IsSwitching())
    {
        SwitchMode();
    }
    NoteMemory();
}

void
Queue::GiveUp(Mode mode)
{
    if (m_policy.Wanted() == mode)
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
        m_mode = Mode::ARRAY;
        if (!m_lists->MoveSomeOut(m_context.pool, [this](const Entry& evicted) { Place(evicted); }))
        {
            return;
        }
        m_lists.reset();
    }
    const Mode mode = m_policy.Wanted();
    if (InWheel() || mode == Mode::WHEEL)
    {
        Spill();
    }
    if (mode == Mode::WHEEL)
    {
        m_wheel.Prepare(Size(), GetEffort().Traffic());
    }
    if (mode == Mode::LISTS)
    {
        m_lists.reset(new DelayLists(m_context.pool));
    }
    m_mode = mode;
    m_policy.StartTerm(GetEffort());
}

Effort
Queue::GetEffort() const
{
    return {Events(), Size(), m_context.work, m_array.Steps(), m_wheel.Steps(), m_wheel.Skips()};
}

/// Call after anything that may have allocated.
void
Queue::NoteMemory()
{
    const size_t pool = m_context.pool.Bytes();
    if (pool > SMALL_POOL_BYTES)
    {
        m_releaseBelow = pool / sizeof(Entry) / WASTEFUL_RATIO;
    }
    // An empty queue has no ring but the year.
    else if (m_releaseBelow == 0 &&
             BytesButRings() + m_calendar.Year().Size() * sizeof(Bucket) > SMALL_BYTES)
    {
        m_releaseBelow = 1;
    }
}

/// The few events that are left pin down memory all over the pool, so they move to a new queue.
void
Queue::Release()
{
    Queue fresh;
    fresh.m_inserted = m_inserted;
    fresh.m_left = m_left;
    fresh.m_removed = m_removed;
    fresh.m_context.report = m_context.report;
    fresh.m_context.work = m_context.work;
    fresh.m_context.work.moved += Size() + m_array.Steps() + m_wheel.Steps();
    fresh.m_policy = m_policy;
    fresh.m_policy.StartTerm(fresh.GetEffort());
    ++fresh.m_context.report.releases;
    fresh.m_limit = {0, 0};
    ForEach([&fresh](const Entry& entry) { fresh.Place(entry); });
    *this = std::move(fresh);
    NoteMemory();
}

} // namespace fastcalendar
} // namespace ns3
