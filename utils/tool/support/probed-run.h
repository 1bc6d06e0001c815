// SPDX-License-Identifier: GPL-2.0-only

#ifndef FAST_CALENDAR_PROBED_RUN_H
#define FAST_CALENDAR_PROBED_RUN_H

#include "../../probe/evidence.h"
#include "../../probe/protocol.h"
#include "process.h"

#include <memory>

namespace ns3::fastcalendar
{

class FileView;
class StartingPoint;

/// TMPDIR cannot hold the tool's files.
struct NoRoom : std::runtime_error
{
    using std::runtime_error::runtime_error;
};

/// One run of a program with the probe in it, and what the probe found.
class ProbedRun
{
  public:
    struct Process
    {
        fs::path file;
        Evidence evidence; ///< Added up over its schedulers.
        Program arguments;
        /// None while it runs, and if it ended without calling exit where nothing could see how.
        std::optional<Exit> ending;
    };

    struct Request
    {
        Program program;
        const char* mode;
        std::string scheduler;
        std::string label; ///< For the progress line.
        /// Without this, the program has the tool's own streams and signals, and is not traced.
        StartingPoint* start = nullptr;
        std::map<std::string, std::string> settings{};
        std::optional<double> limitSeconds{};
        std::string allocator{}; ///< From FindAllocator.
        /// Called a few times a second with fresh evidence, in place of the progress line.
        std::function<void(const ProbedRun&)> onTick{};
        std::string tunables{}; ///< Added to the user's GLIBC_TUNABLES.
    };

    /// Runs it. Throws std::runtime_error if the probe could not work in it. Without a starting
    /// point, NoRoom is thrown only before the program starts.
    explicit ProbedRun(const Request& request);

    /// Runs it on the scheduler all the same, where there is no room for evidence.
    static Exit WithoutEvidence(const Request& request);

    const Exit& GetExit() const
    {
        return m_exit;
    }

    /// Those with ns-3 in them, in the order of their launch.
    const std::vector<Process>& Processes() const
    {
        return m_processes;
    }

    /// Those of them that ran events, or were to and failed.
    std::vector<const Process*> Simulations() const;
    /// The one with the most events. There must be a process.
    const Process& Busiest() const;

    /// Two simulations ran at the same time. Known only with a starting point.
    bool Overlapped() const
    {
        return m_overlapped;
    }

    uint64_t Events() const;
    double RunSeconds() const;
    bool WasReplaced() const;
    /// The simulations that ran without the probe, in words; empty if none is known.
    std::string Missed() const;
    /// Why the run does not show the scheduler at work on all its events; empty if it does.
    std::string Doubt() const;
    /// Names a simulation that failed, whatever its wrapper made of that; empty if none did.
    std::string FailedProcess() const;
    /// How the program ended, and the end of its standard error.
    std::string DescribeFailure() const;

    /// The files that were run: the command's, and each simulation's. With each is the time of its
    /// last change before the run.
    std::map<fs::path, int64_t> Programs() const;

    /// It holds the probe's files, and with a starting point "stdout" and "stderr".
    const fs::path& Folder() const
    {
        return m_folder->Path();
    }

    /// Only with a starting point.
    const FileView& Files() const
    {
        return *m_files;
    }

  private:
    void ReadEvidence();
    void FindEndings(const Tracer* tracer);
    std::string MissedRanks() const;

    std::unique_ptr<TemporaryFolder> m_folder;
    fs::path m_program;
    int64_t m_programTime = 0;
    std::shared_ptr<const FileView> m_files;
    Exit m_exit;
    std::vector<Process> m_processes;
    std::vector<Program> m_missed;
    bool m_overlapped = false;
    bool m_evidenceLost = false;
};

/// Ends the tool as the program ended: by returning its status, or by its signal.
int PassOn(const Exit& exit);

} // namespace ns3::fastcalendar

#endif
