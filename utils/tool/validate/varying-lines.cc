// SPDX-License-Identifier: GPL-2.0-only

#include "varying-lines.h"

#include "../support/text.h"

#include <algorithm>
#include <fmt/format.h>

namespace ns3::fastcalendar
{

namespace
{

/// Room for about half a million lines, so that memory stays bounded.
constexpr size_t MOST_BYTES = 100'000'000;
constexpr size_t BYTES_PER_ENTRY = 128;
constexpr std::string_view SEPARATORS = " \t\r\n,;|=\"()<>";

struct Line
{
    const std::string* text;
    uint64_t number;
    uint64_t count;
};

using Lines = std::vector<Line>;

/// Lines that look alike.
struct Group
{
    std::array<Lines, VERSIONS> varying;
    Lines lost; ///< Both references have these, and ours has not.
};

std::vector<std::string_view>
WordsOf(std::string_view line)
{
    std::vector<std::string_view> words;
    for (size_t end = 0, start = 0; (start = line.find_first_not_of(SEPARATORS, end)) != line.npos;)
    {
        end = line.find_first_of(SEPARATORS, start);
        words.push_back(line.substr(start, end - start));
    }
    return words;
}

/// Its words, with a mark for each that has a digit.
std::string
ShapeOf(const std::string& line)
{
    std::string shape;
    for (const std::string_view word : WordsOf(line))
    {
        shape.append(word.find_first_of("0123456789") != word.npos ? "0" : word).append(" ");
    }
    return shape;
}

uint64_t
CountOf(const Lines& lines)
{
    uint64_t count = 0;
    for (const Line& line : lines)
    {
        count += line.count;
    }
    return count;
}

/// For each column, a hash of its words that does not depend on the order of the lines.
std::vector<uint64_t>
ColumnsOf(const Lines& lines)
{
    std::vector<uint64_t> sums;
    for (const Line& line : lines)
    {
        const auto words = WordsOf(*line.text);
        sums.resize(words.size());
        for (size_t i = 0; i < words.size(); ++i)
        {
            sums[i] += line.count * std::hash<std::string_view>()(words[i]);
        }
    }
    return sums;
}

class LineJudge
{
  public:
    /// First by their shapes. A line that is left over may still have a word that varies, such as
    /// the name of a temporary file, so those are then grouped by their number of words.
    ContentMatch Of(Group all)
    {
        for (Lines* lines : {&all.varying[0], &all.varying[1], &all.varying[2], &all.lost})
        {
            std::sort(lines->begin(), lines->end(),
                      [](const Line& a, const Line& b) { return a.number < b.number; });
        }
        for (const Line& line : all.varying[OUR_RUN])
        {
            m_oursAt[line.number] = line.text;
        }
        Group leftOver;
        for (const auto& [shape, group] : Split(all, ShapeOf))
        {
            const auto present = std::count_if(group.varying.begin(), group.varying.end(),
                                               [](const Lines& lines) { return !lines.empty(); });
            if (present > 1)
            {
                JudgeGroup(group, shape);
                continue;
            }
            Lose(group.lost);
            for (size_t i = 0; i < VERSIONS; ++i)
            {
                leftOver.varying[i].insert(leftOver.varying[i].end(), group.varying[i].begin(),
                                           group.varying[i].end());
            }
        }
        const auto lengthOf = [](const std::string& line) {
            return std::to_string(WordsOf(line).size());
        };
        for (const auto& [length, group] : Split(leftOver, lengthOf))
        {
            if (!group.varying[REFERENCE_RUN].empty() &&
                !group.varying[SECOND_REFERENCE_RUN].empty())
            {
                JudgeGroup(group, length);
            }
            else if (!group.varying[OUR_RUN].empty())
            {
                Gain(group.varying[OUR_RUN]);
            }
        }
        Quote(all);
        return m_comparison;
    }

  private:
    template <typename Key>
    static std::map<std::string, Group> Split(const Group& all, Key keyOf)
    {
        std::map<std::string, Group> groups;
        for (size_t i = 0; i < VERSIONS; ++i)
        {
            for (const Line& line : all.varying[i])
            {
                groups[keyOf(*line.text)].varying[i].push_back(line);
            }
        }
        for (const Line& line : all.lost)
        {
            groups[keyOf(*line.text)].lost.push_back(line);
        }
        return groups;
    }

    void JudgeGroup(const Group& group, const std::string& key)
    {
        const auto& [ours, reference, second] = group.varying;
        for (const Line& line : group.lost)
        {
            const std::string place = DescribeLines(line.number, *line.text, OursAt(line.number));
            m_comparison.suspicions.emplace(*line.text + OursAt(line.number), place);
        }
        // As with lines of progress, of which a slower run has more.
        if (CountOf(reference) != CountOf(second))
        {
            return;
        }
        Lines expected = reference;
        expected.insert(expected.end(), group.lost.begin(), group.lost.end());
        if (CountOf(ours) != CountOf(expected))
        {
            return CountOf(ours) > CountOf(expected)
                       ? Gain(ours)
                       : Lose(group.lost.empty() ? reference : group.lost);
        }
        const auto first = ColumnsOf(reference);
        const auto again = ColumnsOf(second);
        const auto wanted = ColumnsOf(expected);
        const auto found = ColumnsOf(ours);
        for (size_t column = 0; column < first.size(); ++column)
        {
            if (first[column] == again[column] && found[column] != wanted[column])
            {
                m_comparison.suspicions.emplace(fmt::format("{} {} {}", key, column, found[column]),
                                                DescribeColumn(expected, ours, column));
            }
        }
    }

    static std::string DescribeColumn(const Lines& expected, const Lines& ours, size_t column)
    {
        size_t i = 0;
        while (i + 1 < std::min(expected.size(), ours.size()) &&
               WordsOf(*expected[i].text)[column] == WordsOf(*ours[i].text)[column])
        {
            ++i;
        }
        return DescribeLines(expected[i].number, *expected[i].text, *ours[i].text);
    }

    std::string OursAt(uint64_t number) const
    {
        const auto found = m_oursAt.find(number);
        return found != m_oursAt.end() ? *found->second : "";
    }

    void Lose(const Lines& lines)
    {
        if (!lines.empty())
        {
            const Line& line = lines.front();
            Differ(line.number, DescribeLines(line.number, *line.text, OursAt(line.number)));
        }
    }

    void Gain(const Lines& lines)
    {
        // It comes after a lost line of the same number, which quotes both.
        const Line& line = lines.front();
        Differ(line.number + 1,
               fmt::format("only ours has line {}, {}", Grouped(line.number), Quoted(*line.text)));
    }

    void Differ(uint64_t number, const std::string& place)
    {
        if (number < m_earliest)
        {
            m_earliest = number;
            m_comparison.result = ContentMatch::DIFFERS;
            m_comparison.place = place;
        }
    }

    void Quote(const Group& all)
    {
        const Lines& reference = all.varying[REFERENCE_RUN];
        const Lines& second = all.varying[SECOND_REFERENCE_RUN];
        const Lines& lines = CountOf(reference) >= CountOf(second) ? reference : second;
        m_comparison.linesSetAside = CountOf(lines);
        for (size_t i = 0; i < std::min(lines.size(), MOST_QUOTES); ++i)
        {
            m_comparison.quotes.push_back(
                fmt::format("line {}, {}", Grouped(lines[i].number), Quoted(*lines[i].text)));
        }
    }

    ContentMatch m_comparison;
    uint64_t m_earliest = UINT64_MAX;
    std::map<uint64_t, const std::string*> m_oursAt;
};

} // namespace

bool
VaryingLines::Add(const std::array<std::string_view, VERSIONS>& lines, uint64_t number)
{
    for (size_t i = 0; i < VERSIONS; ++i)
    {
        if (lines[i].empty())
        {
            continue;
        }
        const auto [entry, isNew] = m_lines.try_emplace(std::string(lines[i]));
        auto& [counts, firstLines] = entry->second;
        m_bytes += isNew ? lines[i].size() + BYTES_PER_ENTRY : 0;
        firstLines[i] = counts[i]++ == 0 ? number : firstLines[i];
        if (counts[0] == counts[1] && counts[1] == counts[2])
        {
            m_bytes -= lines[i].size() + BYTES_PER_ENTRY;
            m_lines.erase(entry);
        }
    }
    return m_bytes <= MOST_BYTES;
}

ContentMatch
VaryingLines::Judge() const
{
    Group all;
    for (const auto& [text, occurrences] : m_lines)
    {
        const auto& [counts, firstLines] = occurrences;
        const uint64_t steady = std::min(counts[REFERENCE_RUN], counts[SECOND_REFERENCE_RUN]);
        for (size_t i = 0; i < VERSIONS; ++i)
        {
            if (counts[i] > steady)
            {
                all.varying[i].push_back({&text, firstLines[i], counts[i] - steady});
            }
        }
        if (counts[OUR_RUN] < steady)
        {
            all.lost.push_back({&text, firstLines[REFERENCE_RUN], steady - counts[OUR_RUN]});
        }
    }
    return LineJudge().Of(std::move(all));
}

} // namespace ns3::fastcalendar
