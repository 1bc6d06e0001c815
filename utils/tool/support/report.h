// SPDX-License-Identifier: GPL-2.0-only

#ifndef FAST_CALENDAR_REPORT_H
#define FAST_CALENDAR_REPORT_H

#include "files.h"
#include "plot.h"

#include <optional>

namespace ns3::fastcalendar
{

struct ReportOptions
{
    std::optional<std::string> json;
    std::optional<std::string> plot;
};

/// Where a command's results go. Making one checks the paths and gnuplot, before any long run.
class Report
{
  public:
    explicit Report(const ReportOptions& options);

    /// Prints to standard output, or to standard error if the JSON goes there.
    void Say(const std::string& words) const;
    void WriteJson(const Json& json) const;
    /// Draws a template with its data, as plot.h describes, if a plot was asked for.
    void Draw(const std::string& name, const Json& data, int width, int height) const;

  private:
    std::optional<OutputFile> m_json;
    std::optional<OutputFile> m_plot;
    std::string m_plotFormat;
};

} // namespace ns3::fastcalendar

#endif
