// SPDX-License-Identifier: GPL-2.0-only

#ifndef FAST_CALENDAR_ENTRY_H
#define FAST_CALENDAR_ENTRY_H

#include "bits.h"

#include "ns3/scheduler.h"

#include <functional>

namespace ns3
{
namespace fastcalendar
{

/// 32 bits in ns-3, and 64 in some of its forks.
using Uid = decltype(Scheduler::EventKey::m_uid);

constexpr unsigned UID_BITS = 8 * sizeof(Uid);
constexpr uint64_t LAST_TICK = UINT64_MAX;
constexpr Uid LAST_UID = UINT64_MAX >> (64 - UID_BITS);

/// A place in the order of events.
struct Key
{
    uint64_t ts;
    Uid uid;
};

/// A queued event. The queue hands back the payload and context, and never looks at them.
struct alignas(8) Entry
{
    EventImpl* payload;
    uint64_t ts;
    Uid uid;
    uint32_t context;
};

using Visitor = std::function<void(const Entry&)>;

/// Field by field, which volatile enforces. A wider load of fields that were just stored one by one
/// would wait for them to reach the cache, and that costs more than a whole insert.
inline void
Store(volatile Entry& to, const Entry& from)
{
    to.payload = from.payload;
    to.ts = from.ts;
    to.uid = from.uid;
    to.context = from.context;
}

inline Entry
ToEntry(const Scheduler::Event& ev)
{
    return {ev.impl, ev.key.m_ts, ev.key.m_uid, ev.key.m_context};
}

/// Field by field too.
inline Scheduler::Event
ToEvent(const volatile Entry& entry)
{
    return {entry.payload, {entry.ts, entry.uid, entry.context}};
}

inline Key
KeyOf(const Entry& entry)
{
    return {entry.ts, entry.uid};
}

inline Key
LastKeyAt(uint64_t ts)
{
    return {ts, LAST_UID};
}

/// The order of events, for any mix of keys and entries.
template <typename A, typename B>
inline bool
Before(const A& a, const B& b)
{
#ifdef __SIZEOF_INT128__
    // One comparison with a borrow, and no branch.
    __extension__ using Wide = unsigned __int128;
    return (Wide{a.ts} << 64 | a.uid) < (Wide{b.ts} << 64 | b.uid);
#else
    return a.ts != b.ts ? a.ts < b.ts : a.uid < b.uid;
#endif
}

inline Key
Earlier(const Key& a, const Key& b)
{
    return Before(b, a) ? b : a;
}

template <typename A, typename B>
inline bool
SameKey(const A& a, const B& b)
{
    return a.uid == b.uid && a.ts == b.ts;
}

} // namespace fastcalendar
} // namespace ns3

#endif
