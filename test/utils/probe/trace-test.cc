// SPDX-License-Identifier: GPL-2.0-only

#include "../../../utils/probe/trace/trace.h"
#include "../shell.h"

#include <algorithm>
#include <random>

using namespace ns3::fastcalendar;

namespace
{

std::vector<Operation>
ReadAll(const fs::path& path)
{
    TraceReader reader(path);
    std::vector<Operation> all;
    for (std::vector<Operation> block; reader.Read(block);)
    {
        all.insert(all.end(), block.begin(), block.end());
    }
    return all;
}

} // namespace

BOOST_FIXTURE_TEST_SUITE(Trace, Shell)

BOOST_AUTO_TEST_CASE(AnyCallsComeBackAsWritten)
{
    const TemporaryFolder folder;
    const fs::path path = folder.Path() / "trace";
    std::mt19937_64 random(1);
    std::vector<Operation> written;
    TraceWriter writer(path);
    for (int i = 0; i < 50000; ++i)
    {
        const auto kind = static_cast<Operation::Kind>(i % 2 == 0 ? 0 : random() % 5);
        const bool hasUid = kind == Operation::INSERT || kind == Operation::REMOVE;
        written.push_back({random(), hasUid ? static_cast<uint32_t>(random()) : 0, kind});
        if (writer.Add(written.back()))
        {
            writer.Flush();
        }
    }
    TraceWriter::Seal(path, writer.Flush());
    const std::vector<Operation> read = ReadAll(path);
    BOOST_TEST(
        std::equal(read.begin(), read.end(), written.begin(), written.end(), [](auto a, auto b) {
            return a.ts == b.ts && a.uid == b.uid && a.kind == b.kind;
        }));
}

/// Recorded from `subject --do=heap-fault`. It must open in every later release.
BOOST_AUTO_TEST_CASE(FormatOneStillOpens)
{
    std::string calls;
    for (const Operation& operation : ReadAll(TEST_SOURCE_DIR "/data/format-1.trace"))
    {
        calls += "+^-?#"[operation.kind] + std::to_string(operation.ts / 1000000000);
    }
    BOOST_TEST(calls == "#0+1+4+2+5+6+7+3-5^1^2^3^4^6^7");
}

BOOST_AUTO_TEST_CASE(EveryTruncationIsRefused)
{
    const TemporaryFolder folder;
    const std::string whole = ReadFile(TEST_SOURCE_DIR "/data/format-1.trace");
    for (size_t size = 0; size < whole.size(); ++size)
    {
        WriteFile(folder.Path() / "trace", whole.substr(0, size));
        BOOST_CHECK_THROW(ReadAll(folder.Path() / "trace"), std::runtime_error);
    }
}

BOOST_AUTO_TEST_CASE(BadFilesGetAClearError)
{
    const std::map<std::string, std::string> files{
        {"rm -f t", "t cannot be read"},
        {"echo hello >t", "t is not a fast-calendar trace"},
        {"head -c 60 $good >t", "t is truncated"},
        {"cat $good $good >t", "t is damaged"},
        {"{ head -c 50 $good; echo; tail -c +52 $good; } >t", "t is damaged"},
        {"{ head -c 20 $good; printf '\\7'; tail -c +22 $good; } >t", "has trace format 7"}};
    for (const auto& [making, error] : files)
    {
        BOOST_TEST(
            Run("good=$DATA/format-1.trace; " + making + "; fast-calendar bench --trace t") == 125);
        BOOST_TEST(Contains(err, error));
    }
}

BOOST_AUTO_TEST_SUITE_END()
