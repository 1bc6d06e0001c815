// SPDX-License-Identifier: GPL-2.0-only

#ifndef FAST_CALENDAR_MEMO_H
#define FAST_CALENDAR_MEMO_H

#include <array>
#include <cstdint>
#include <map>

namespace ns3::fastcalendar
{

/// Remembers a value for each pair of words, the first of which is not zero. It is asked at every
/// event, so a direct-mapped table stands before the map.
template <typename Value>
class Memo
{
  public:
    template <typename Compute>
    Value Get(uintptr_t first, uintptr_t second, Compute compute)
    {
        auto& slot = m_recent[(uint64_t{first} + second) * GOLDEN_RATIO >> (64 - BITS)];
        if (slot.first.first != first || slot.first.second != second)
        {
            slot = Recall({first, second}, compute);
        }
        return slot.second;
    }

  private:
    using Key = std::pair<uintptr_t, uintptr_t>;

    template <typename Compute>
    [[gnu::noinline]] std::pair<Key, Value> Recall(Key key, Compute compute)
    {
        const auto known = m_all.find(key);
        return known != m_all.end() ? *known : *m_all.emplace(key, compute()).first;
    }

    static constexpr uint64_t GOLDEN_RATIO = 0x9E3779B97F4A7C15;
    /// The few dozen kinds of event that a model runs often seldom collide in this many slots.
    static constexpr unsigned BITS = 10;

    std::array<std::pair<Key, Value>, 1U << BITS> m_recent{};
    std::map<Key, Value> m_all;
};

} // namespace ns3::fastcalendar

#endif
