// SPDX-License-Identifier: GPL-2.0-only

#ifndef FAST_CALENDAR_DIFFERENTIAL_H
#define FAST_CALENDAR_DIFFERENTIAL_H

#include "../../../model/queue/queue.h"

#include <optional>
#include <random>
#include <set>
#include <string>
#include <vector>

namespace ns3::fastcalendar
{

/// A queue beside a std::set. Throws std::logic_error at the first answer that differs.
class Differential
{
  public:
    /// Does nothing if the key is queued already.
    void Insert(uint64_t ts, Uid uid);
    /// With the next uid in turn.
    void Insert(uint64_t ts);
    void Peek();
    uint64_t Pop();
    /// Removes the first event from `ts` on, or else the last.
    void RemoveNear(uint64_t ts);
    /// Asks to remove a key that is not queued, which must fail and change nothing.
    void RemoveAbsent(const Key& key);
    void Drain();
    void Check() const;

    bool Empty() const
    {
        return m_model.empty();
    }

    FastCalendarStatistics Statistics() const
    {
        return m_queue.GetStatistics();
    }

    Mode GetMode() const
    {
        return m_queue.GetMode();
    }

  private:
    void Expect(const Entry& actual) const;

    Queue m_queue;
    std::set<std::pair<uint64_t, Uid>> m_model;
    Uid m_nextUid = 0;
};

/// A run of calls of one kind. Any bytes make a valid step, so tests and the fuzzer share them.
struct Step
{
    enum Action : uint8_t
    {
        INSERT,
        HOLD,
        PEEK_THEN_HOLD,
        POP,
        REMOVE,
        REARM,
        REMOVE_ABSENT,
        HOLD_AND_REARM,
        ACTIONS
    };

    enum Shape : uint8_t
    {
        UNIFORM,
        LOG_UNIFORM,
        CONSTANT,
        ASCENDING,
        DESCENDING,
        CLUSTERS,
        EARLIER,
        AT_THE_TOP,
        FEW_DELAYS,
        SHAPES
    };

    uint8_t action;
    uint8_t countBits;
    uint8_t shape;
    uint8_t scaleBits;
    uint8_t uids;
    uint8_t seed;

    std::string Describe() const;
};

/// Plays the steps, up to `mostCalls` in all, with a full check after each and a drain at the end.
/// They start on a queue that is empty, or that a suitable load has brought into the given mode.
FastCalendarStatistics Play(std::optional<Mode> start, const std::vector<Step>& steps,
                            uint64_t mostCalls);

} // namespace ns3::fastcalendar

#endif
