// SPDX-License-Identifier: GPL-2.0-only

#ifndef FAST_CALENDAR_PROBED_RUN_H
#define FAST_CALENDAR_PROBED_RUN_H

#include "../../probe/evidence.h"
#include "../../probe/protocol.h"
#include "process.h"

#include <memory>

namespace ns3::fastcalendar
{

/// One run of a program with the probe in it, and what the probe found.
class ProbedRun
{
  public:
    struct Process
    {
        fs::path file;
        Evidence evidence;
    };

    struct Request
    {
        std::vector<std::string> program;
        const char* mode;
        std::string scheduler;
        std::string label; ///< For the progress line.
        /// Without this, the program has the tool's own streams and signals.
        InputReplay* input = nullptr;
        std::map<std::string, std::string> settings{};
        std::optional<double> limitSeconds{};
    };

    /// Runs it. Throws std::runtime_error if the probe could not work in it.
    explicit ProbedRun(const Request& request);

    const Exit& GetExit() const
    {
        return m_exit;
    }

    /// Those with ns-3 in them, the one with the most events first.
    const std::vector<Process>& Processes() const
    {
        return m_processes;
    }

    uint64_t Events() const;
    bool WasReplaced() const;
    /// Why the run does not show the scheduler at work on all its events; empty if it does.
    std::string Doubt() const;

    fs::path Stdout() const
    {
        return m_folder->Path() / "stdout";
    }

    /// How the program ended, and the end of its standard error.
    std::string DescribeFailure() const;

  private:
    std::map<std::string, std::string> Environment(const Request& request) const;
    void ReadEvidence();

    std::unique_ptr<TemporaryFolder> m_folder = std::make_unique<TemporaryFolder>();
    std::string m_programName;
    Exit m_exit;
    std::vector<Process> m_processes;
};

/// Ends the tool as the program ended: by returning its status, or by its signal.
int PassOn(const Exit& exit);

} // namespace ns3::fastcalendar

#endif
