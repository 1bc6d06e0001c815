// SPDX-License-Identifier: GPL-2.0-only

#ifndef FAST_CALENDAR_CONTENT_MATCH_H
#define FAST_CALENDAR_CONTENT_MATCH_H

#include <cstdint>
#include <map>
#include <string>
#include <vector>

namespace ns3::fastcalendar
{

/// How one output of our run compares with the same output of two reference runs.
struct ContentMatch
{
    enum Result
    {
        SAME,
        DIFFERS,
        UNREPEATABLE ///< The references differ too much for it to be compared.
    };

    Result result = SAME;
    std::string place{};
    /// Differences beside something that varies anyway, each with its place. Two wall times can
    /// agree by chance, so one counts only if a second run of ours has the same key.
    std::map<std::string, std::string> suspicions{};

    uint64_t lines = 0; ///< Of the reference; none in a binary file.
    uint64_t bytes = 0;
    uint64_t linesSetAside = 0;
    uint64_t bytesSetAside = 0;
    std::vector<std::string> quotes{}; ///< The first few things that were set aside.
    bool reordered = false;            ///< The lines were compared in any order.
};

/// The three versions of an output, as indexes.
enum Version
{
    OUR_RUN,
    REFERENCE_RUN,
    SECOND_REFERENCE_RUN,
    VERSIONS
};

constexpr size_t MOST_QUOTES = 10;
constexpr size_t QUOTED_WIDTH = 100;

/// A line between quotation marks, or "missing" if it is empty.
std::string Quoted(std::string line);
std::string DescribeLines(uint64_t number, const std::string& reference, const std::string& ours);

} // namespace ns3::fastcalendar

#endif
