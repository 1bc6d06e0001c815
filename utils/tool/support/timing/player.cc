// SPDX-License-Identifier: GPL-2.0-only

#include "player.h"

namespace ns3::fastcalendar
{

bool
Player::Play(const std::vector<Operation>& operations)
{
    return InBatches(operations.size(), [&](uint64_t first, uint64_t count) {
        // A long list is not in the cache, and waiting for it would be counted as the queue's time.
        for (size_t next = first + count; next < std::min(first + 2 * count, operations.size());
             next += 64 / sizeof(Operation))
        {
            __builtin_prefetch(&operations[next]);
        }
        const size_t calls = Apply(&operations[first], count);
        return m_meter.Count(calls, m_checksum);
    });
}

/// Returns the number of inserts, pops and removals.
size_t
Player::Apply(const Operation* operation, size_t count)
{
    Scheduler* queue = PeekPointer(m_queue);
    uint64_t checksum = m_checksum;
    for (const Operation* const end = operation + count; operation != end; ++operation)
    {
        if (operation->kind == Operation::INSERT)
        {
            queue->Insert({nullptr, {operation->ts, operation->uid, 0}});
        }
        else if (operation->kind == Operation::POP)
        {
            checksum = Meter::Mix(checksum, queue->RemoveNext().key.m_uid);
        }
        else if (operation->kind == Operation::REMOVE)
        {
            queue->Remove({nullptr, {operation->ts, operation->uid, 0}});
        }
        else if (operation->kind == Operation::PEEK)
        {
            checksum += queue->PeekNext().key.m_uid;
            --count;
        }
        else
        {
            queue = PeekPointer(m_queue = m_make());
            --count;
        }
    }
    m_checksum = checksum;
    return count;
}

} // namespace ns3::fastcalendar
