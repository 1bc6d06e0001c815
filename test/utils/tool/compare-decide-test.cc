// SPDX-License-Identifier: GPL-2.0-only

#include "../../../utils/tool/compare/decide.h"
#include "../../../utils/tool/compare/report.h"
#include "../../../utils/tool/support/schedulers.h"
#include "../../../utils/tool/support/text.h"
#include "../shell.h"

using namespace ns3::fastcalendar;
using namespace ns3::fastcalendar::compare;

namespace
{

Series
Timed(const std::string& scheduler, const std::vector<double>& wall,
      const std::string& allocator = "")
{
    return {scheduler, allocator, wall, wall, wall, {1e6, 1e6, 1e6}, 1000000};
}

/// The report on these rivals, if ours takes a second.
std::string
WordsAgainst(std::vector<Series> series)
{
    series.insert(series.begin(), Timed(OURS, {1, 1, 1}));
    return CompareWords({{"sim"}, std::nullopt, 1, {{{"sim", "a b"}, "", series, {1000000}, 1}}});
}

std::string
LastLine(const std::string& text)
{
    return text.substr(text.rfind('\n', text.size() - 2) + 1);
}

} // namespace

BOOST_AUTO_TEST_SUITE(CompareDecisions)

BOOST_AUTO_TEST_CASE(ARatioIsMeasurableOnlyBeyondItsUncertainty)
{
    BOOST_TEST(!PairedRatio({1.0, 1.2, 0.9}, {1.0, 1.0, 1.0}).IsMeasurable());
    // Logarithms 1, 2 and 3: their mean is 2, and t(2) times the standard error is 2.4841.
    const Ratio ratio = PairedRatio({std::exp(1), 2 * std::exp(2), std::exp(3)}, {1, 2, 1});
    BOOST_CHECK_CLOSE(std::log(ratio.value), 2, 0.01);
    BOOST_CHECK_CLOSE(std::log(ratio.high), 4.4841, 0.01);
    BOOST_TEST(PairedRatio({2.0, 2.1, 2.05}, {1.0, 1.0, 1.0}).IsMeasurable());
    BOOST_TEST(Median({4, 1, 3, 2}) == 2.5);
}

BOOST_AUTO_TEST_CASE(TheGainOfAnAllocatorIsItsOwn)
{
    std::string words =
        WordsAgainst({Timed(MAP, {2, 2, 2}), Timed(OURS, {0.8, 0.8, 0.8}, "mimalloc")});
    BOOST_TEST(Contains(words, "FastCalendar is faster, 2.00x"));
    BOOST_TEST(Contains(words, "mimalloc makes the program 1.25x"));
    BOOST_TEST(LastLine(words) == "  fast-calendar run --allocator mimalloc -- sim 'a b'\n");
    words = WordsAgainst({Timed(MAP, {2, 2, 2}), Timed(OURS, {1.4, 1.4, 1.4}, "mimalloc")});
    BOOST_TEST(Contains(words, "mimalloc is SLOWER"));
    BOOST_TEST(LastLine(words) == "  fast-calendar run -- sim 'a b'\n");
}

BOOST_AUTO_TEST_CASE(ARivalIsAdvisedOnlyIfItIsMeasurablyFaster)
{
    const Series lucky = Timed(HEAP, {0.4, 1.3, 0.5});
    BOOST_TEST(LastLine(WordsAgainst({lucky})) == "  fast-calendar run -- sim 'a b'\n");
    const std::string words = WordsAgainst(
        {lucky, Timed(MAP, {0.8, 0.8, 0.8}), Timed(OURS, {0.9, 0.9, 0.9}, "jemalloc")});
    BOOST_TEST(Contains(words, "FastCalendar is SLOWER, 0.80x"));
    BOOST_TEST(LastLine(words) ==
               "  fast-calendar run --scheduler ns3::MapScheduler -- sim 'a b'\n");
}

BOOST_AUTO_TEST_CASE(ACutOffBoundsTheRatioAndRulesOutOnlyLargerNumbers)
{
    Series cut{MAP};
    cut.cutOffAt = 7;
    BOOST_TEST(Contains(WordsAgainst({cut}), "cut off after 7 s, so FastCalendar is over 7.0x"));
    const std::vector<Comparison> finished{{{}, "900", {{OURS}, cut}}, {{}, "walk", {{OURS}, cut}}};
    BOOST_TEST((CutOffBelow(finished, 1, "1e3") == "900"));
    BOOST_TEST(!CutOffBelow(finished, 0, "1e3"));
    for (const char* value : {"95", "900", "waypoint"})
    {
        BOOST_TEST(!CutOffBelow(finished, 1, value));
    }
}

BOOST_FIXTURE_TEST_CASE(AShellReadsTheAdvisedCommandAsItWasGiven, Shell)
{
    Run(ShellCommand({"printf", "[%s]", "", "it's $HOME `id` *", "a\n\x1b\\"}));
    BOOST_TEST(out == "[][it's $HOME `id` *][a\n\x1b\\]");
}

BOOST_AUTO_TEST_SUITE_END()
