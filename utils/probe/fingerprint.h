// SPDX-License-Identifier: GPL-2.0-only

#ifndef FAST_CALENDAR_FINGERPRINT_H
#define FAST_CALENDAR_FINGERPRINT_H

#include "evidence.h"

#include <boost/endian/arithmetic.hpp>

#define XXH_INLINE_ALL
#include <xxhash.h>

namespace ns3::fastcalendar
{

/// As doc/validation.md gives it. Any change to the recipe needs a new number.
constexpr int FINGERPRINT_RECIPE = 1;

inline uint64_t
Extended(uint64_t fingerprint, const EventRecord& event)
{
    const struct
    {
        boost::endian::little_uint64_t ts;
        boost::endian::little_uint32_t uid;
        boost::endian::little_uint32_t context;
        boost::endian::little_uint32_t upperUid;
    } bytes{event.ts, static_cast<uint32_t>(event.uid), event.context,
            static_cast<uint32_t>(event.uid >> 32)};

    // So a tree with wide uids has an ordinary tree's fingerprints until their uids differ.
    return bytes.upperUid == 0 ? XXH64(&bytes, sizeof(bytes) - sizeof(bytes.upperUid), fingerprint)
                               : XXH64(&bytes, sizeof(bytes), fingerprint);
}

/// Picks the processes of a sweep that get a closer look.
inline uint64_t
HashOfArguments(std::string_view arguments)
{
    return XXH64(arguments.data(), arguments.size(), 0);
}

/// Entry i of the list is the hash after (i + 1) strides.
inline void
AddCall(Checkpoints& checkpoints, uint64_t course)
{
    checkpoints.course = course;
    if ((++checkpoints.calls & ((uint64_t{1} << checkpoints.strideBits) - 1)) != 0)
    {
        return;
    }
    auto& list = checkpoints.list;
    list.Add(course);
    if (list.IsFull())
    {
        list.count /= 2;
        for (size_t i = 0; i < list.count; ++i)
        {
            list.items[i] = list.items[2 * i + 1];
        }
        ++checkpoints.strideBits;
    }
}

} // namespace ns3::fastcalendar

#endif
