// SPDX-License-Identifier: GPL-2.0-only

#include "differential.h"

#include <boost/test/data/test_case.hpp>
#include <boost/test/unit_test.hpp>
#include <filesystem>
#include <fstream>

using namespace ns3;
using namespace ns3::fastcalendar;

extern "C" int LLVMFuzzerTestOneInput(const uint8_t* data, size_t size);

namespace
{

constexpr uint64_t MOST_CALLS = 150000;

/// Empty if the steps pass.
std::string
FaultIn(std::optional<Mode> start, const std::vector<Step>& steps,
        FastCalendarStatistics& statistics)
{
    try
    {
        statistics = Play(start, steps, MOST_CALLS);
        return "";
    }
    catch (const std::logic_error& error)
    {
        return error.what();
    }
}

/// Drops every step that the failure does not need, and describes the rest.
std::string
Shortest(std::optional<Mode> start, std::vector<Step> steps)
{
    std::string description;
    for (size_t i = steps.size(); i-- > 0;)
    {
        std::vector<Step> fewer = steps;
        fewer.erase(fewer.begin() + static_cast<ptrdiff_t>(i));
        if (FastCalendarStatistics unused; FaultIn(start, fewer, unused).empty())
        {
            description = std::string("\n  ").append(steps[i].Describe()).append(description);
        }
        else
        {
            steps = fewer;
        }
    }
    return description;
}

std::vector<Step>
RandomSteps(unsigned seed)
{
    std::mt19937 random(seed);
    const auto byte = [&random] { return static_cast<uint8_t>(random()); };
    // Most seeds stay small, where the front and the calendar trade places most.
    const unsigned countBits = seed % 10 == 0 ? 18 : 3 + seed % 10;
    const uint8_t scale = byte();
    std::vector<Step> steps(30);
    for (Step& step : steps)
    {
        step = {byte(), static_cast<uint8_t>(random() % countBits),
                byte(), seed % 2 == 0 ? byte() : scale,
                byte(), byte()};
    }
    return steps;
}

} // namespace

BOOST_AUTO_TEST_SUITE(Contract)

BOOST_AUTO_TEST_CASE(RandomCallsMatchStdSet)
{
    using Counter = uint64_t FastCalendarStatistics::*;
    std::vector<std::pair<const char*, Counter>> unreached{
        {"growth", &FastCalendarStatistics::growths},
        {"shrinking", &FastCalendarStatistics::shrinks},
        {"re-estimation", &FastCalendarStatistics::widthChanges},
        {"year wrap", &FastCalendarStatistics::yearWraps},
        {"direct search", &FastCalendarStatistics::directSearches},
        {"saturation", &FastCalendarStatistics::saturations},
        {"splitting", &FastCalendarStatistics::splits},
        {"spilling", &FastCalendarStatistics::spills},
        {"sweeping", &FastCalendarStatistics::sweeps},
        {"release", &FastCalendarStatistics::releases}};
    for (unsigned seed = 0; seed < 400; ++seed)
    {
        FastCalendarStatistics statistics;
        const auto start = seed % 7 < 3 ? std::optional(static_cast<Mode>(seed % 7)) : std::nullopt;
        const std::string fault = FaultIn(start, RandomSteps(seed), statistics);
        if (!fault.empty())
        {
            BOOST_FAIL("seed " << seed << ": " << fault << Shortest(start, RandomSteps(seed)));
        }
        unreached.erase(
            std::remove_if(unreached.begin(), unreached.end(),
                           [&](const auto& path) { return statistics.*path.second > 0; }),
            unreached.end());
    }
    BOOST_TEST(unreached.empty(),
               "no seed reached " << (unreached.empty() ? "" : unreached.front().first));
}

/// The scheduler's tests have these edges for a few events, which never leave the front.
BOOST_DATA_TEST_CASE(EdgesAtSizesThatReachTheCalendar,
                     boost::unit_test::data::xrange(3) * boost::unit_test::data::xrange(3), mode,
                     edge)
{
    // The top of the range, the past, and ties across the wrap of the uids, which all three cross.
    const uint8_t shape = std::array{Step::AT_THE_TOP, Step::EARLIER, Step::FEW_DELAYS}.at(edge);
    const std::vector<Step> steps{{Step::HOLD, 13, shape, 20, 2, 0},
                                  {Step::INSERT, 14, shape, 20, 2, 1},
                                  {Step::PEEK_THEN_HOLD, 13, shape, 20, 2, 2},
                                  {Step::REMOVE, 10, shape, 20, 2, 3}};
    FastCalendarStatistics statistics;
    BOOST_TEST(FaultIn(static_cast<Mode>(mode), steps, statistics) == "");
    BOOST_TEST(statistics.bucketsVisited > 0U);
}

BOOST_AUTO_TEST_CASE(FuzzCorpusPasses)
{
    size_t inputs = 0;
    for (const auto& file : std::filesystem::directory_iterator(TEST_SOURCE_DIR "/fuzz/corpus"))
    {
        std::ifstream stream(file.path(), std::ios::binary);
        const std::vector<uint8_t> bytes(std::istreambuf_iterator<char>(stream), {});
        BOOST_TEST_INFO(file.path());
        BOOST_CHECK_NO_THROW(LLVMFuzzerTestOneInput(bytes.data(), bytes.size()));
        ++inputs;
    }
    BOOST_TEST(inputs > 0U);
}

/// Uids come round again after 2^32 events. The order of two equal keys is open, but both must pop.
BOOST_AUTO_TEST_CASE(EqualKeysAreAllKept)
{
    Queue queue;
    queue.Insert({nullptr, {9, 0, 0}});
    const uint32_t copies = 66000;
    for (uint32_t i = 0; i < 2 * copies; ++i)
    {
        queue.Insert({nullptr, {i < copies ? 6U : 5U, 7, i}});
    }
    BOOST_TEST(queue.Remove({6, 7}));
    queue.CheckInvariants();
    std::set<uint32_t> seen;
    while (queue.Peek().ts != 9)
    {
        const Entry next = ToEntry(queue.Pop());
        BOOST_REQUIRE_EQUAL(next.ts, seen.size() < copies ? 5U : 6U);
        seen.insert(next.context);
    }
    BOOST_TEST(seen.size() == 2 * copies - 1);
}

BOOST_AUTO_TEST_SUITE_END()
