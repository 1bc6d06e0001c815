// SPDX-License-Identifier: GPL-2.0-only

#ifndef FAST_CALENDAR_BITS_H
#define FAST_CALENDAR_BITS_H

#include <cstddef>
#include <cstdint>

// Keeps a fast path in one piece, with the slow paths behind a call.
#define FAST_CALENDAR_LIKELY(condition) __builtin_expect(static_cast<bool>(condition), 1)

namespace ns3
{
namespace fastcalendar
{

/// The number of bits that `value` needs: 0 for 0, 64 from 2^63 up.
inline unsigned
BitWidth(uint64_t value)
{
    return value == 0 ? 0 : 64 - static_cast<unsigned>(__builtin_clzll(value));
}

/// The index of the lowest bit that is set. There must be one.
inline size_t
LowestBit(uint64_t value)
{
    return static_cast<size_t>(__builtin_ctzll(value));
}

/// `condition ? a : b`, for a condition that is too random for a branch.
inline uint64_t
Select(bool condition, uint64_t a, uint64_t b)
{
    return b ^ ((a ^ b) & (uint64_t{0} - uint64_t{condition}));
}

/// std::clamp, which C++11 lacks.
template <typename Number>
Number
Clamp(Number value, Number least, Number most)
{
    return value < least ? least : (value > most ? most : value);
}

/// 2^bits - 1, for 0 to 64 bits.
inline uint64_t
LowMask(unsigned bits)
{
    return bits < 64 ? (uint64_t{1} << bits) - 1 : UINT64_MAX;
}

inline uint64_t
SaturatingAdd(uint64_t a, uint64_t b)
{
    return b > UINT64_MAX - a ? UINT64_MAX : a + b;
}

inline unsigned
SaturatingSubtract(unsigned a, unsigned b)
{
    return a > b ? a - b : 0;
}

} // namespace fastcalendar
} // namespace ns3

#endif
