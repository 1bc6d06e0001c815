// SPDX-License-Identifier: GPL-2.0-only

#ifndef FAST_CALENDAR_SHELL_H
#define FAST_CALENDAR_SHELL_H

#include "../../utils/tool/support/files.h"

#include <boost/test/unit_test.hpp>
#include <csignal>
#include <nlohmann/json.hpp>

namespace ns3::fastcalendar
{

/// Runs commands as a user would type them, in a folder of the test's own.
/// The built programs are on the PATH; $LIBRARY is the scheduler, $WRONG the faulty plugin, and
/// $ALLOCATOR a library with a malloc.
class Shell
{
  public:
    Shell();

    /// Returns the exit status. No command may leave a process or a temporary file behind.
    int Run(const std::string& line);

    nlohmann::json OutAsJson() const;
    nlohmann::json FileAsJson(const std::string& name) const;
    std::string File(const std::string& name) const;

    std::string out;
    std::string err;

  private:
    TemporaryFolder m_folder;
};

boost::test_tools::predicate_result Contains(const std::string& text, const std::string& part);

} // namespace ns3::fastcalendar

#endif
