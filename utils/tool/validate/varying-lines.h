// SPDX-License-Identifier: GPL-2.0-only

#ifndef FAST_CALENDAR_VARYING_LINES_H
#define FAST_CALENDAR_VARYING_LINES_H

#include "content-match.h"

#include <array>
#include <unordered_map>

namespace ns3::fastcalendar
{

/// The lines that the three versions of a text do not have equally often. Those that vary between
/// the references are set aside, and each one excuses a line of ours that looks like it. Within
/// them, the words on which the references agree are still compared.
class VaryingLines
{
  public:
    struct Occurrences
    {
        std::array<uint64_t, VERSIONS> counts{};
        std::array<uint64_t, VERSIONS> firstLines{};
    };

    /// Takes each version's line of this number, or an empty one. Returns false when it is full.
    bool Add(const std::array<std::string_view, VERSIONS>& lines, uint64_t number);

    bool Holds(std::string_view line) const
    {
        return m_lines.count(std::string(line)) != 0;
    }

    ContentMatch Judge() const;

  private:
    std::unordered_map<std::string, Occurrences> m_lines;
    size_t m_bytes = 0;
};

} // namespace ns3::fastcalendar

#endif
