// SPDX-License-Identifier: GPL-2.0-only

// A libFuzzer target: each six bytes are one step of the differential test.

#include "../model/queue/differential.h"

#include <cstring>

extern "C" int
LLVMFuzzerTestOneInput(const uint8_t* data, size_t size)
{
    using namespace ns3::fastcalendar;
    // Enough to overfill the longest list, and still run several inputs a second.
    constexpr uint64_t MOST_CALLS = 80000;
    std::vector<Step> steps(size / sizeof(Step));
    if (!steps.empty())
    {
        std::memcpy(steps.data(), data, steps.size() * sizeof(Step));
        // The first seed also picks the mode to start in, if any.
        const unsigned start = steps[0].seed % 4;
        Play(start < 3 ? std::optional(static_cast<Mode>(start)) : std::nullopt, steps, MOST_CALLS);
    }
    return 0;
}
