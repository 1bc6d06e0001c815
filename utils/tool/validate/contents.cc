// SPDX-License-Identifier: GPL-2.0-only

#include "contents.h"

#include "../support/signals.h"
#include "../support/text.h"
#include "varying-lines.h"

#include <algorithm>
#include <fmt/format.h>
#include <fstream>
#include <utility>

namespace ns3::fastcalendar
{

namespace
{

/// What is read at a time. A file with a longer line counts as binary.
constexpr size_t BLOCK = 65536;
/// A number that varies, such as a time, may have bytes that agree by chance this far away.
constexpr uint64_t WIDEST_NUMBER = 8;
/// More varying bytes than a few time stamps have, and than this part of a file, leave no proof.
constexpr uint64_t FEW_BYTES = 64;
constexpr uint64_t VARYING_PART = 16;

class Reader
{
  public:
    explicit Reader(const fs::path& path)
        : m_file(path, std::ios::binary)
    {
        if (!m_file)
        {
            ThrowErrno("cannot read " + path.string());
        }
    }

    /// Empty at the end.
    std::string_view Block()
    {
        Signals::Get().ThrowIfInterrupted();
        m_file.read(m_buffer.data(), BLOCK);
        return {m_buffer.data(), static_cast<size_t>(m_file.gcount())};
    }

    /// With its line end, so it is empty only at the end of the file.
    std::string_view Line()
    {
        m_file.getline(m_buffer.data(), BLOCK + 1);
        const auto length = static_cast<size_t>(m_file.gcount());
        if (m_file.good())
        {
            m_buffer[length - 1] = '\n';
        }
        else if (!m_file.eof())
        {
            m_file.clear();
        }
        m_lines += length > 0 ? 1 : 0;
        return {m_buffer.data(), length};
    }

    std::string_view LineAt(uint64_t offset)
    {
        m_file.seekg(static_cast<std::streamoff>(offset));
        return Line();
    }

    uint64_t LinesRead() const
    {
        return m_lines;
    }

  private:
    std::ifstream m_file;
    std::string m_buffer = std::string(BLOCK + 1, '\0');
    uint64_t m_lines = 0;
};

using Files = std::array<fs::path, VERSIONS>;

std::array<Reader, VERSIONS>
Open(const Files& files)
{
    return {Reader(files[0]), Reader(files[1]), Reader(files[2])};
}

/// What two files have in common from their start.
struct Prefix
{
    bool whole = false;
    bool binary = false;
    uint64_t bytes = 0;
    uint64_t lineEnds = 0;
    uint64_t lineStart = 0;
};

Prefix
CommonPrefix(const fs::path& one, const fs::path& other)
{
    Prefix prefix;
    Reader first(one);
    Reader second(other);
    for (;;)
    {
        const std::string_view a = first.Block();
        const std::string_view b = second.Block();
        const std::string_view common =
            a == b ? a
                   : a.substr(0, std::mismatch(a.begin(), a.end(), b.begin(), b.end()).first -
                                     a.begin());
        prefix.binary = prefix.binary || a.find('\0') != a.npos || b.find('\0') != b.npos;
        for (size_t end = common.find('\n'); end != a.npos; end = common.find('\n', end + 1))
        {
            ++prefix.lineEnds;
            prefix.lineStart = prefix.bytes + end + 1;
        }
        prefix.bytes += common.size();
        if (common.size() < BLOCK)
        {
            prefix.whole = a == b;
            return prefix;
        }
    }
}

std::string
DescribeFirstDifference(const Files& files, const Prefix& prefix)
{
    if (prefix.binary)
    {
        return fmt::format("byte {} differs, of {} under the reference and {} under ours",
                           Grouped(prefix.bytes + 1), Grouped(fs::file_size(files[REFERENCE_RUN])),
                           Grouped(fs::file_size(files[OUR_RUN])));
    }
    const uint64_t column = prefix.bytes - prefix.lineStart;
    const uint64_t skipped = column < QUOTED_WIDTH * 3 / 4 ? 0 : column - QUOTED_WIDTH / 2;
    const auto excerpt = [&](Version version) {
        return (skipped > 0 ? "..." : "") +
               std::string(Reader(files[version]).LineAt(prefix.lineStart + skipped));
    };
    return DescribeLines(prefix.lineEnds + 1, excerpt(REFERENCE_RUN), excerpt(OUR_RUN));
}

ContentMatch
CompareBytes(const Files& files)
{
    const uint64_t size = fs::file_size(files[REFERENCE_RUN]);
    if (fs::file_size(files[SECOND_REFERENCE_RUN]) != size)
    {
        return {ContentMatch::UNREPEATABLE, "its length varies"};
    }
    if (fs::file_size(files[OUR_RUN]) != size)
    {
        return {ContentMatch::DIFFERS,
                fmt::format("it has {} bytes under the reference and {} under ours", Grouped(size),
                            Grouped(fs::file_size(files[OUR_RUN])))};
    }
    ContentMatch comparison;
    auto readers = Open(files);
    // Counted from 1, so that 0 is none.
    uint64_t position = 0;
    uint64_t lastVarying = 0;
    uint64_t undecided = 0;
    uint64_t doubtful = 0;
    while (position < size)
    {
        const std::array blocks{readers[0].Block(), readers[1].Block(), readers[2].Block()};
        const size_t length = std::min({blocks[0].size(), blocks[1].size(), blocks[2].size()});
        for (size_t i = 0; i < length; ++i)
        {
            ++position;
            if (undecided != 0 && position > undecided + WIDEST_NUMBER)
            {
                return {ContentMatch::DIFFERS, "byte " + Grouped(undecided) + " differs"};
            }
            if (blocks[REFERENCE_RUN][i] != blocks[SECOND_REFERENCE_RUN][i])
            {
                if (comparison.quotes.size() < MOST_QUOTES &&
                    (lastVarying == 0 || position > lastVarying + 1))
                {
                    comparison.quotes.push_back("from byte " + Grouped(position));
                }
                ++comparison.bytesSetAside;
                lastVarying = position;
                doubtful = std::max(doubtful, std::exchange(undecided, 0));
            }
            else if (blocks[REFERENCE_RUN][i] != blocks[OUR_RUN][i] && undecided == 0)
            {
                (lastVarying != 0 && position <= lastVarying + WIDEST_NUMBER ? doubtful
                                                                             : undecided) =
                    position;
            }
        }
        position = length == 0 ? size : position;
    }
    if (undecided != 0)
    {
        return {ContentMatch::DIFFERS, "byte " + Grouped(undecided) + " differs"};
    }
    if (comparison.bytesSetAside > std::max(FEW_BYTES, size / VARYING_PART))
    {
        return {ContentMatch::UNREPEATABLE,
                Grouped(comparison.bytesSetAside) + " of its bytes vary"};
    }
    if (doubtful != 0)
    {
        return {ContentMatch::UNREPEATABLE,
                "byte " + Grouped(doubtful) + " differs under ours, beside bytes that vary anyway"};
    }
    return comparison;
}

/// The lines that every version has equally often must come in the same order too.
void
CompareOrder(const Files& files, const VaryingLines& varying, bool anyOrder,
             ContentMatch& comparison)
{
    auto readers = Open(files);
    std::string firstDifference;
    for (std::array<std::string_view, VERSIONS> lines;;)
    {
        for (size_t i = 0; i < VERSIONS; ++i)
        {
            do
            {
                lines[i] = readers[i].Line();
            } while (!lines[i].empty() && varying.Holds(lines[i]));
        }
        const bool differs = lines[OUR_RUN] != lines[REFERENCE_RUN];
        if (lines[REFERENCE_RUN] != lines[SECOND_REFERENCE_RUN] || (differs && anyOrder))
        {
            comparison.reordered = true;
            return;
        }
        if (differs && firstDifference.empty())
        {
            firstDifference =
                DescribeLines(readers[REFERENCE_RUN].LinesRead(), std::string(lines[REFERENCE_RUN]),
                              std::string(lines[OUR_RUN]));
        }
        if (lines[REFERENCE_RUN].empty())
        {
            break;
        }
    }
    if (!firstDifference.empty())
    {
        comparison = {ContentMatch::DIFFERS, firstDifference};
    }
}

ContentMatch
CompareLines(const Files& files, bool anyOrder)
{
    auto readers = Open(files);
    VaryingLines varying;
    for (uint64_t number = 1;; ++number)
    {
        const std::array lines{readers[0].Line(), readers[1].Line(), readers[2].Line()};
        if (std::any_of(lines.begin(), lines.end(), [](std::string_view line) {
                return line.size() >= BLOCK || line.find('\0') != line.npos;
            }))
        {
            return CompareBytes(files);
        }
        if (lines[0] == lines[1] && lines[1] == lines[2])
        {
            if (lines[0].empty())
            {
                break;
            }
        }
        else if (!varying.Add(lines, number))
        {
            return {ContentMatch::UNREPEATABLE, "too many of its lines vary"};
        }
    }
    ContentMatch comparison = varying.Judge();
    if (comparison.result == ContentMatch::SAME)
    {
        CompareOrder(files, varying, anyOrder, comparison);
    }
    comparison.lines = readers[REFERENCE_RUN].LinesRead();
    return comparison;
}

} // namespace

std::string
Quoted(std::string line)
{
    if (line.empty())
    {
        return "missing";
    }
    line.resize(line.size() - (line.back() == '\n' ? 1 : 0));
    return '"' + Printable(Shortened(line, QUOTED_WIDTH)) + '"';
}

std::string
DescribeLines(uint64_t number, const std::string& reference, const std::string& ours)
{
    return fmt::format(
        "line {} is {} under the reference and {} under ours{}", Grouped(number), Quoted(reference),
        Quoted(ours),
        reference == ours + '\n' || ours == reference + '\n' ? ", but for its line end" : "");
}

ContentMatch
CompareContents(const Files& files, bool anyOrder)
{
    const Prefix prefix = CommonPrefix(files[REFERENCE_RUN], files[OUR_RUN]);
    ContentMatch comparison;
    if (prefix.whole)
    {
        comparison.lines =
            prefix.binary ? 0 : prefix.lineEnds + (prefix.lineStart < prefix.bytes ? 1 : 0);
    }
    else
    {
        const bool steady = files[REFERENCE_RUN] == files[SECOND_REFERENCE_RUN] ||
                            CommonPrefix(files[REFERENCE_RUN], files[SECOND_REFERENCE_RUN]).whole;
        if (!steady || anyOrder)
        {
            comparison = CompareLines(files, anyOrder);
        }
        if (steady && (!anyOrder || comparison.result == ContentMatch::UNREPEATABLE))
        {
            comparison = {ContentMatch::DIFFERS, DescribeFirstDifference(files, prefix)};
        }
    }
    comparison.bytes = fs::file_size(files[REFERENCE_RUN]);
    return comparison;
}

} // namespace ns3::fastcalendar
