// SPDX-License-Identifier: GPL-2.0-only

#ifndef FAST_CALENDAR_PROFILE_WATCHER_H
#define FAST_CALENDAR_PROFILE_WATCHER_H

#include "../support/probed-run.h"
#include "../support/stopwatch.h"
#include "facts.h"

namespace ns3::fastcalendar
{

/// Reads the profiles of a run's processes, while it goes on and at its end. Make it beforehand.
class ProfileWatcher
{
  public:
    /// Call a few times a second. Returns the living process with the most events, if any.
    const ProbedRun::Process* Look(const ProbedRun& run);

    ProfileFacts WhileRunning(const ProbedRun::Process& process);
    /// Call as soon as the run has ended. Returns the process to report on, and fills in the facts.
    /// Throws std::runtime_error if no process left a profile.
    const ProbedRun::Process& AtEnd(const ProbedRun& run, ProfileFacts& facts);

  private:
    void Read(const ProbedRun::Process& process, ProfileFacts& facts) const;
    void Name(const ProbedRun::Process& process, ProfileFacts& facts);

    Stopwatch m_wall;
    uint64_t m_startedAt = Ticks();
    std::map<fs::path, uint64_t> m_foundDeadAt;
    fs::path m_named;
    std::vector<std::string> m_names;
};

} // namespace ns3::fastcalendar

#endif
