// SPDX-License-Identifier: GPL-2.0-only

#ifndef FAST_CALENDAR_TEXT_H
#define FAST_CALENDAR_TEXT_H

#include <cstdint>
#include <string>
#include <vector>

namespace ns3::fastcalendar
{

/// 1234567 as "1,234,567".
std::string Grouped(uint64_t number);
/// A time in the unit that suits it, to three digits.
std::string Duration(double seconds);
/// Text that is safe on a terminal and on one line: control characters become '?'.
std::string Printable(std::string text);
/// Cuts text down to `width` bytes, and marks the cut.
std::string Shortened(const std::string& text, size_t width);
/// A command line for people to read.
std::string Joined(const std::vector<std::string>& words);
/// A command line that a shell reads back as these words.
std::string ShellCommand(std::vector<std::string> words);
/// "ns3::MapScheduler" as "Map".
std::string ShortName(std::string scheduler);

/// Rows in columns: the first `leftColumns` align left, the others right.
std::string Table(const std::vector<std::vector<std::string>>& rows, size_t leftColumns = 1);

/// One line at the right of a terminal, clear of what a program prints. Silent elsewhere.
class Progress
{
  public:
    Progress();
    Progress(const Progress&) = delete;
    Progress& operator=(const Progress&) = delete;
    ~Progress();

    bool IsShown() const
    {
        return m_onTerminal;
    }

    void Show(const std::string& text);

  private:
    bool m_onTerminal;
    size_t m_width = 0;
};

} // namespace ns3::fastcalendar

#endif
