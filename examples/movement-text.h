// SPDX-License-Identifier: GPL-2.0-only

#ifndef FAST_CALENDAR_MOVEMENT_TEXT_H
#define FAST_CALENDAR_MOVEMENT_TEXT_H

#include "options.h"

#include <cstring>
#include <fstream>
#include <string_view>

namespace scenario
{

using Words = std::vector<std::string_view>;

/// How much of a word a message quotes.
constexpr size_t LONGEST_QUOTE = 40;

inline std::string
Quoted(std::string_view word)
{
    std::string text(word.substr(0, LONGEST_QUOTE));
    std::replace_if(
        text.begin(), text.end(), [](unsigned char c) { return std::isprint(c) == 0; }, '?');
    return "'" + text + (word.size() > LONGEST_QUOTE ? "...'" : "'");
}

/// A movement file as lines, words and numbers, and the messages that name a place in it.
class MovementText
{
  public:
    explicit MovementText(std::string path)
        : m_path(std::move(path))
    {
    }

    /// Passes on each line, without the blanks at its start.
    void ForEachLine(const std::function<void(std::string_view)>& take)
    {
        std::ifstream file(m_path, std::ios::binary);
        const int first = file.peek();
        Require(first != 0x1F, m_path + " is compressed: unpack it with gunzip");
        Require(first != 0 && first < 0xFE, m_path + " is UTF-16 or no text: save it as UTF-8");
        std::string line;
        for (std::string text; std::getline(file, text);)
        {
            size_t from = m_line == 0 && text.compare(0, 3, "\xEF\xBB\xBF") == 0 ? 3 : 0;
            // A line ends in LF, CR LF or CR. A backslash joins it to the next.
            do
            {
                const size_t end = std::min(text.find('\r', from), text.size());
                line.append(text, from, end - from);
                from = end + 1;
                ++m_line;
                if (!line.empty() && line.back() == '\\' && line.find('#') == std::string::npos)
                {
                    line.back() = ' ';
                    continue;
                }
                take(Trimmed(line));
                line.clear();
            } while (from < text.size());
        }
        Require(file.eof(), "cannot read " + m_path + ": " + std::strerror(errno));
        take(Trimmed(line));
    }

    /// Takes the words of the first Tcl command off the text. Quotes or braces make one word.
    Words TakeCommand(std::string_view& text) const
    {
        Words words;
        while (!text.empty())
        {
            const char first = text.front();
            size_t length = 1;
            if (first == ';' || first == '#')
            {
                text.remove_prefix(first == ';' ? 1 : text.size());
                break;
            }
            if (first == '"' || first == '{')
            {
                const size_t end = text.find(first == '"' ? '"' : '}', 1);
                if (end == std::string_view::npos)
                {
                    Fail(std::string("the ") + first + " is not closed");
                }
                words.push_back(text.substr(1, end - 1));
                length = end + 1;
            }
            else if (BLANKS.find(first) == std::string_view::npos)
            {
                words.push_back(text.substr(0, text.find_first_of(" \t\f\v;#\"{")));
                length = words.back().size();
            }
            text.remove_prefix(length);
        }
        return words;
    }

    /// The word must lie in a string that goes on to a blank, a quote or its end.
    double Number(std::string_view word) const
    {
        char* end = nullptr;
        const double number = std::strtod(word.data(), &end);
        if (word.empty() || end != word.data() + word.size() ||
            !(std::abs(number) < LARGEST_NUMBER))
        {
            Fail(Quoted(word) + " is not a number, such as 12.5");
        }
        return number;
    }

    size_t Line() const
    {
        return m_line;
    }

    [[noreturn]] void Fail(const std::string& cause) const
    {
        FailAt(m_line, cause);
    }

    [[noreturn]] void FailAt(size_t line, const std::string& cause) const
    {
        Refuse(m_path + ", line " + std::to_string(line) + ": " + cause);
    }

  private:
    static constexpr std::string_view BLANKS = " \t\f\v";
    /// Larger numbers are mistakes, and their squares could overflow.
    static constexpr double LARGEST_NUMBER = 1e100;

    static std::string_view Trimmed(std::string_view line)
    {
        return line.substr(std::min(line.find_first_not_of(BLANKS), line.size()));
    }

    std::string m_path;
    size_t m_line = 0;
};

} // namespace scenario

#endif
