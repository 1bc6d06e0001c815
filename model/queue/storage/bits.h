// SPDX-License-Identifier: GPL-2.0-only

#ifndef FAST_CALENDAR_BITS_H
#define FAST_CALENDAR_BITS_H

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
