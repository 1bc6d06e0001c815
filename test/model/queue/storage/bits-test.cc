// SPDX-License-Identifier: GPL-2.0-only

#include "../../../../model/queue/storage/bitmap.h"

#include <boost/test/unit_test.hpp>

using namespace ns3;
using namespace ns3::fastcalendar;

BOOST_AUTO_TEST_SUITE(Bits)

BOOST_AUTO_TEST_CASE(BitFunctionsAtTheirEnds)
{
    BOOST_TEST(BitWidth(0) == 0U);
    BOOST_TEST(BitWidth(1) == 1U);
    BOOST_TEST(BitWidth(UINT64_MAX) == 64U);
    BOOST_TEST(LowMask(0) == 0U);
    BOOST_TEST(LowMask(64) == UINT64_MAX);
    BOOST_TEST(SaturatingAdd(UINT64_MAX - 2, 1) == UINT64_MAX - 1);
    BOOST_TEST(SaturatingAdd(UINT64_MAX - 2, 3) == UINT64_MAX);
}

BOOST_AUTO_TEST_CASE(BitmapSearchesAcrossWordsAndGroups)
{
    Bitmap bitmap(16384);
    const std::vector<size_t> members{0, 63, 64, 4095, 4096, 12288, 16383};
    std::for_each(members.begin(), members.end(), [&](size_t index) { bitmap.Set(index); });
    size_t from = 0;
    for (const size_t member : members)
    {
        BOOST_TEST(bitmap.FindFrom(from) == member);
        from = member + 1;
    }
    BOOST_TEST(bitmap.FindFrom(from) == SIZE_MAX);
    std::for_each(members.begin(), members.end(), [&](size_t index) { bitmap.Clear(index); });
    BOOST_TEST(bitmap.Empty());
}

BOOST_AUTO_TEST_SUITE_END()
