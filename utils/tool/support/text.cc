// SPDX-License-Identifier: GPL-2.0-only

#include "text.h"

#include <algorithm>
#include <cmath>
#include <cstring>
#include <fmt/format.h>
#include <fmt/ranges.h>
#include <unistd.h>

namespace ns3::fastcalendar
{

std::string
Grouped(uint64_t number)
{
    return fmt::to_string(fmt::group_digits(number));
}

std::string
Duration(double seconds)
{
    for (const char* unit : {"s", "ms", "us", "ns", "ps"})
    {
        if (seconds == 0 || seconds >= 0.9995)
        {
            return seconds >= 100 ? fmt::format("{:.0f} {}", seconds, unit)
                                  : fmt::format("{:.3g} {}", seconds, unit);
        }
        seconds *= 1000;
    }
    return fmt::format("{:.3g} fs", seconds);
}

std::string
Printable(std::string text)
{
    std::replace_if(
        text.begin(), text.end(), [](unsigned char c) { return std::iscntrl(c) != 0; }, '?');
    return text;
}

std::string
Shortened(const std::string& text, size_t width)
{
    if (text.size() <= width)
    {
        return text;
    }
    size_t end = width - 3;
    // Never in the middle of a UTF-8 character.
    while (end > 0 && (static_cast<unsigned char>(text[end]) & 0xC0) == 0x80)
    {
        --end;
    }
    return text.substr(0, end) + "...";
}

std::string
Joined(const std::vector<std::string>& words)
{
    return Printable(fmt::to_string(fmt::join(words, " ")));
}

std::string
ShellCommand(std::vector<std::string> words)
{
    for (std::string& word : words)
    {
        const auto isPlain = [](unsigned char c) {
            return std::isalnum(c) != 0 || std::strchr("%+,-./:=@_", c) != nullptr;
        };
        if (!word.empty() && std::all_of(word.begin(), word.end(), isPlain))
        {
            continue;
        }
        std::string quoted;
        for (const unsigned char c : word)
        {
            quoted += c == '\''              ? R"('\'')"
                      : std::iscntrl(c) != 0 ? fmt::format(R"('$'\{:03o}'')", c)
                                             : std::string(1, static_cast<char>(c));
        }
        word = "'" + quoted + "'";
    }
    return Joined(words);
}

std::string
ShortName(std::string scheduler)
{
    for (const std::string_view part : {"ns3::", "Scheduler"})
    {
        if (const size_t at = scheduler.find(part); at != std::string::npos && scheduler != part)
        {
            scheduler.erase(at, part.size());
        }
    }
    return scheduler;
}

std::string
Table(const std::vector<std::vector<std::string>>& rows, size_t leftColumns)
{
    std::vector<size_t> widths;
    for (const auto& row : rows)
    {
        widths.resize(std::max(widths.size(), row.size()));
        for (size_t i = 0; i < row.size(); ++i)
        {
            widths[i] = std::max(widths[i], row[i].size());
        }
    }
    std::string table;
    for (const auto& row : rows)
    {
        std::string line;
        for (size_t i = 0; i < row.size(); ++i)
        {
            const std::string padding(widths[i] - row[i].size(), ' ');
            line += "  " + (i < leftColumns ? row[i] + padding : padding + row[i]);
        }
        table += Printable(line.erase(line.find_last_not_of(' ') + 1)) + '\n';
    }
    return table;
}

Progress::Progress()
    : m_onTerminal(isatty(STDERR_FILENO) != 0)
{
}

Progress::~Progress()
{
    if (m_width > 0)
    {
        Show("");
    }
}

void
Progress::Show(const std::string& text)
{
    if (m_onTerminal)
    {
        m_width = std::max(m_width, text.size() + 1);
        // Save the cursor, go to the right margin and back by the width, write, and return.
        fmt::print(stderr, "\0337\033[999C\033[{}D\033[K{:>{}}\0338", m_width, Printable(text),
                   m_width);
    }
}

} // namespace ns3::fastcalendar
