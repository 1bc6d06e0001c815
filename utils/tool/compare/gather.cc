// SPDX-License-Identifier: GPL-2.0-only

#include "gather.h"

#include "../support/allocator.h"
#include "../support/probed-run.h"
#include "../support/schedulers.h"
#include "../support/starting-point.h"
#include "../support/statistics.h"
#include "../support/text.h"
#include "decide.h"
#include "parameter.h"

#include <fcntl.h>
#include <fmt/format.h>
#include <unistd.h>

namespace ns3::fastcalendar::compare
{
namespace
{

/// Added to the cut-off, so that a hiccup does not end a short run.
constexpr double GRACE_SECONDS = 2;

/// Makes the runs of one comparison.
class Rounds
{
  public:
    Rounds(Comparison& comparison, const CompareOptions& options, std::string allocatorPath)
        : m_comparison(comparison),
          m_options(options),
          m_allocatorPath(std::move(allocatorPath)),
          m_place(options.parameter
                      ? fmt::format("{} = {}: ", options.parameter->first, comparison.value)
                      : "")
    {
    }

    /// The first run alone changes the user's files, and it may build the program or fill caches.
    /// So it is not timed, and the timed runs are all alike. Returns the programs that it ran.
    std::map<fs::path, int64_t> WarmUp()
    {
        RequireNoObstacle();
        const ProbedRun run(RequestFor(m_comparison.Ours(), "First run"));
        Check(m_comparison.Ours(), run);
        RequireNoObstacle();
        return run.Programs();
    }

    void TimeAll()
    {
        const size_t count = m_comparison.series.size();
        for (size_t turn = 0; turn < m_options.repeats * count; ++turn)
        {
            // Each round starts one further on, so that no setting is always early or late.
            const size_t round = turn / count;
            Series& series = m_comparison.series[(turn + round) % count];
            if (series.IsComplete())
            {
                Time(series, fmt::format("Round {} of {}", round + 1, m_options.repeats));
            }
        }
    }

    /// Puts the standard input back as it was, for the next value of a parameter.
    void RewindInput() const
    {
        if (const std::optional<fs::path> copy = m_start.InputCopy())
        {
            const Descriptor file(open(copy->c_str(), O_RDONLY));
            if (dup2(file.Get(), STDIN_FILENO) < 0)
            {
                ThrowErrno("cannot keep the standard input for the next value");
            }
        }
        else
        {
            // This fails only on what has no position, such as a terminal.
            lseek(STDIN_FILENO, m_inputOffset, SEEK_SET);
        }
    }

  private:
    void RequireNoObstacle() const
    {
        if (!m_start.Obstacle().empty())
        {
            throw std::runtime_error(
                m_place + "the program cannot safely be run more than once: " + m_start.Obstacle());
        }
    }

    ProbedRun::Request RequestFor(const Series& series, const std::string& stage)
    {
        ProbedRun::Request request{m_comparison.program, mode::COUNT, series.scheduler,
                                   m_place + stage + ", " + NameOf(series), &m_start};
        if (!series.allocator.empty())
        {
            request.allocator = m_allocatorPath;
        }
        if (&series != &m_comparison.Ours())
        {
            request.limitSeconds =
                m_options.cutoff * Median(m_comparison.Ours().wall) + GRACE_SECONDS;
        }
        return request;
    }

    void Check(const Series& series, const ProbedRun& run) const
    {
        const std::string under = m_place + "under " + NameOf(series);
        if (!run.GetExit().Succeeded())
        {
            throw std::runtime_error(under + " the program fails with " + run.DescribeFailure());
        }
        if (!run.FailedProcess().empty())
        {
            throw std::runtime_error(under + " a simulation fails: " + run.FailedProcess());
        }
        if (!run.Doubt().empty())
        {
            throw std::runtime_error(m_place + "the run did not use " + series.scheduler + ": " +
                                     run.Doubt());
        }
    }

    void Time(Series& series, const std::string& stage)
    {
        const ProbedRun run(RequestFor(series, stage));
        const Exit& exit = run.GetExit();
        if (exit.cutOff)
        {
            series.cutOffAt = exit.wallSeconds;
            return;
        }
        Check(series, run);
        series.wall.push_back(exit.wallSeconds);
        series.cpu.push_back(exit.cpuSeconds);
        series.run.push_back(run.RunSeconds());
        series.peakBytes.push_back(static_cast<double>(exit.peakBytes));
        series.events = run.Events();
        m_comparison.eventCounts.insert(series.events);
        m_comparison.simulations = 0;
        for (const auto& process : run.Processes())
        {
            m_comparison.simulations += process.evidence.simulations;
        }
    }

    Comparison& m_comparison;
    const CompareOptions& m_options;
    std::string m_allocatorPath;
    std::string m_place;
    off_t m_inputOffset = lseek(STDIN_FILENO, 0, SEEK_CUR);
    StartingPoint m_start;
};

std::vector<Series>
Settings(const CompareOptions& options)
{
    std::vector<Series> settings;
    for (const std::string& scheduler : OursAnd(options.schedulers, StockSchedulers()))
    {
        settings.push_back({scheduler});
    }
    if (!options.allocator.empty())
    {
        settings.push_back({OURS, options.allocator});
    }
    return settings;
}

} // namespace

void
Measure(const Program& program, const CompareOptions& options, Measurements& measured)
{
    const std::vector<Series> settings = Settings(options);
    const std::string allocatorPath = FindAllocator(options.allocator);
    const auto& parameter = options.parameter;
    const auto values = SplitValues(parameter ? parameter->second : "");
    measured = {program, parameter ? std::optional(parameter->first) : std::nullopt, values.size()};
    measured.ns3HasLogging = Ns3HasLogging();
    for (const std::string& value : values)
    {
        Comparison comparison{parameter ? Substitute(program, parameter->first, value) : program,
                              value, settings};
        for (size_t i = 0; i < settings.size(); ++i)
        {
            comparison.series[i].skippedAfter = CutOffBelow(measured.comparisons, i, value);
        }
        Rounds rounds(comparison, options, allocatorPath);
        measured.executables.merge(rounds.WarmUp());
        rounds.TimeAll();
        measured.comparisons.push_back(comparison);
        if (measured.comparisons.size() < values.size())
        {
            rounds.RewindInput();
        }
    }
}

} // namespace ns3::fastcalendar::compare
