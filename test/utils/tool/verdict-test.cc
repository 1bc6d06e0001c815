// SPDX-License-Identifier: GPL-2.0-only

#include "../../../utils/probe/fingerprint.h"
#include "../../../utils/tool/validate/contents.h"
#include "../../../utils/tool/validate/verdict.h"
#include "../shell.h"

#include <sys/wait.h>

using namespace ns3::fastcalendar;

namespace
{

/// A sweep of two simulations, each as a letter: a and b succeed with different events, k crashes,
/// t is ended by a time limit, f fails, and a dash does not run. A third letter is the command's.
RunFacts
Sweep(const std::string& letters)
{
    const auto endingOf = [](char letter) {
        return Exit{letter == 'k'   ? SIGSEGV
                    : letter == 't' ? SIGTERM
                    : letter == 'f' ? W_EXITCODE(3, 0)
                                    : 0};
    };
    RunFacts run{endingOf(letters.c_str()[2]), {}};
    for (size_t i = 0; i < 2; ++i)
    {
        if (letters[i] != '-')
        {
            run.rows.push_back({{"sim", std::to_string(i)},
                                10,
                                2 * i + (letters[i] == 'b'),
                                endingOf(letters[i])});
        }
    }
    return run;
}

/// The runs come in the order in which they are made.
Facts
FactsOf(const std::vector<std::string>& runs)
{
    Facts facts;
    facts.ours = Sweep(runs[0]);
    const std::array later{&facts.referenceRun, &facts.referenceAgain, &facts.oursAgain};
    for (size_t i = 1; i < runs.size(); ++i)
    {
        (i <= later.size() ? later[i - 1]->emplace() : facts.layouts.emplace_back()) =
            Sweep(runs[i]);
    }
    return facts;
}

std::string
Summary(const Judgement& judgement)
{
    return std::to_string(judgement.outcome) + judgement.cause;
}

ContentMatch
Compare(const std::array<std::string, VERSIONS>& texts, bool anyOrder = false)
{
    const TemporaryFolder folder;
    std::array<fs::path, VERSIONS> files;
    for (size_t i = 0; i < VERSIONS; ++i)
    {
        files[i] = folder.Path() / std::to_string(i);
        WriteFile(files[i], texts[i]);
    }
    return CompareContents(files, anyOrder);
}

} // namespace

BOOST_AUTO_TEST_SUITE(Verdicts)

BOOST_AUTO_TEST_CASE(FollowFromTheRuns)
{
    const std::vector<std::tuple<std::vector<std::string>, std::string, Step>> table{
        {{"aa", "aa"}, "0", Step::NONE},
        {{"ab", "aa"}, "1fingerprint", Step::REFERENCE_AGAIN},
        {{"ab", "aa", "ab"}, "2unrepeatable", Step::NONE},
        {{"ab", "aa", "aa"}, "1fingerprint", Step::OURS_AGAIN},
        {{"ab", "aa", "aa", "aa"}, "2unrepeatable", Step::NONE},
        {{"ab", "aa", "aa", "ab", "aa"}, "1fingerprint", Step::LAYOUT},
        {{"ab", "aa", "aa", "ab", "aa", "ab"}, "2unrepeatable", Step::NONE},
        {{"ab", "aa", "aa", "ab", "aa", "aa", "aa"}, "1fingerprint", Step::NONE},
        {{"a-", "aa", "aa", "a-"}, "1fingerprint", Step::LAYOUT},
        {{"aa", "--", "--", "--"}, "2unrepeatable", Step::NONE},
        {{"ak", "aa", "aa", "ak"}, "1exit-status", Step::LAYOUT},
        {{"ak", "af", "af", "ak"}, "1exit-status", Step::LAYOUT},
        {{"ak", "aa", "aa", "aa"}, "2unrepeatable", Step::NONE},
        {{"bk", "aa", "ba", "ak"}, "1exit-status", Step::LAYOUT},
        {{"aaf", "aa", "aa", "aaf"}, "1exit-status", Step::LAYOUT},
        {{"ak", "ak"}, "2reference-failed", Step::NONE},
        {{"aa", "af"}, "2reference-failed", Step::NONE},
        {{"aaf", "aaf"}, "2reference-failed", Step::NONE},
        {{"t-f", "aa"}, "2failed", Step::NONE},
        {{"--"}, "2no-events", Step::NONE}};
    for (const auto& [runs, verdict, step] : table)
    {
        BOOST_TEST_CONTEXT(nlohmann::json(runs))
        {
            BOOST_TEST(Summary(Decide(FactsOf(runs))) == verdict);
            BOOST_TEST((NextStep(FactsOf(runs)) == step));
        }
    }
}

BOOST_AUTO_TEST_CASE(NeverPassWhatWasNotShown)
{
    const std::vector<std::pair<std::function<void(Facts&)>, std::string>> table{
        {[](Facts& facts) { facts.differences[1] = {}; }, "1order"},
        {[](Facts& facts) { facts.ours.rows[1].replaced = true; }, "2replaced"},
        {[](Facts& facts) { facts.missed = "rank 1"; }, "2missed"},
        {[](Facts& facts) { facts.sawNs3 = false; }, "2no-events"},
        {[](Facts& facts) { facts.obstacle = "a pipe"; }, "2not-isolated"}};
    for (const auto& [change, verdict] : table)
    {
        Facts facts = FactsOf({"aa", "aa"});
        change(facts);
        BOOST_TEST(Summary(Decide(facts)) == verdict);
        BOOST_TEST((NextStep(facts) == Step::NONE));
    }
    Facts facts = FactsOf({"aa"});
    facts.options.lockstep = true;
    BOOST_TEST(Summary(Decide(facts)) == "0");
    facts.ours.rows[0].ending.reset();
    BOOST_TEST(Summary(Decide(facts)) == "2failed");
}

BOOST_AUTO_TEST_CASE(FollowFromTheOutputs)
{
    const ContentMatch same;
    const ContentMatch differs{ContentMatch::DIFFERS};
    const ContentMatch suspect{ContentMatch::SAME, "", {{"5", "line 1"}}};
    const ContentMatch otherSuspect{ContentMatch::SAME, "", {{"6", "line 1"}}};
    const std::vector<std::pair<Output, std::string>> table{
        {{"", false, same, same}, "0"},
        {{"", false, differs, differs}, "1output"},
        {{"", true, differs, differs}, "1file"},
        {{"", true, differs, same}, "2unrepeatable"},
        {{"", true, same, differs}, "2unrepeatable"},
        {{"", true, {ContentMatch::UNREPEATABLE}}, "2unrepeatable"},
        {{"", true, differs, same, true}, "0"},
        {{"", true, differs, differs, true}, "1file"},
        {{"", true, differs, suspect, true}, "2unrepeatable"},
        {{"", true, differs, differs, false, true}, "2unrepeatable"},
        {{"", true, suspect, suspect}, "1file"},
        {{"", true, suspect, otherSuspect}, "0"}};
    for (size_t i = 0; i < table.size(); ++i)
    {
        Facts facts = FactsOf({"aa", "aa", "aa", "aa"});
        facts.outputs = {table[i].first};
        BOOST_TEST(Summary(Decide(facts)) == table[i].second, "row " << i);
    }
}

BOOST_AUTO_TEST_CASE(OnlyWhatVariesIsSetAside)
{
    const std::string zeros(40, '\0');
    const std::string longLine(200000, 'x');
    // Ours, the reference twice, and the result.
    const std::vector<std::array<std::string, 4>> table{
        {"t 1\nr 5\n", "t 2\nr 5\n", "t 3\nr 5\n", "same"},
        {"t 1\nr 6\n", "t 2\nr 5\n", "t 3\nr 5\n", "differs"},
        {"t 1\n", "t 2\nr 5\n", "t 3\nr 5\n", "differs"},
        {"t 1\noops\n", "t 2\n", "t 3\n", "differs"},
        {"t 1\nt 4\n", "t 2\n", "t 3\n", "differs"},
        {"", "t 2\n", "t 3\n", "differs"},
        {"t 1\nb\na\n", "t 2\na\nb\n", "t 3\na\nb\n", "differs"},
        {"r 5", "r 5\n", "r 5\n", "differs"},
        {"6,0.1\n", "5,0.2\n", "5,0.3\n", "suspect"},
        {"Send(0x1)\n", "Drop(0x2)\n", "Drop(0x3)\n", "differs"},
        {"0.1\n43\n", "0.2\n42\n", "0.3\n42\n", "suspect"},
        {"at 1%\nr 5\n", "r 5\n", "at 2%\nat 9%\nr 5\n", "same"},
        {"at 1%\nr 6\n", "r 5\n", "at 2%\nat 9%\nr 5\n", "differs"},
        {"no go\n", "", "at 2%\n", "differs"},
        {"in /tmp/a\n", "in /tmp/b\n", "in /tmp/c\n", "same"},
        {"a" + zeros + "r", "b" + zeros + "r", "c" + zeros + "r", "same"},
        {"a" + zeros + "s", "b" + zeros + "r", "c" + zeros + "r", "differs"},
        {"as" + zeros, "br" + zeros, "cr" + zeros, "unrepeatable"},
        {"a" + zeros, "b" + zeros, "cc" + zeros, "unrepeatable"},
        {"1" + longLine + "a", "2" + longLine + "b", "3" + longLine + "b", "differs"}};
    for (const auto& [ours, reference, again, result] : table)
    {
        const ContentMatch found = Compare({ours, reference, again});
        const std::array words{found.suspicions.empty() ? "same" : "suspect", "differs",
                               "unrepeatable"};
        BOOST_TEST(words.at(found.result) == result, ours.substr(0, 50)
                                                         << " is " << words.at(found.result));
    }
    BOOST_TEST(Compare({"b\na\n", "a\nb\n", "a\nb\n"}, true).reordered);
    BOOST_TEST(Compare({"c\na\n", "a\nb\n", "a\nb\n"}, true).result == ContentMatch::DIFFERS);
    BOOST_TEST(Contains(Compare({zeros + "a", zeros + "b", zeros + "b"}).place, "byte 41 differs"));
    BOOST_TEST(Contains(Compare({longLine + "ay", longLine + "by", longLine + "by"}).place,
                        "xxay\" under ours"));
}

BOOST_AUTO_TEST_CASE(AFingerprintCoversAllOfAWideUid)
{
    BOOST_TEST(Extended(0, {1, 4, 0}) != Extended(0, {1, (uint64_t{1} << 32) + 4, 0}));
}

BOOST_AUTO_TEST_SUITE_END()
