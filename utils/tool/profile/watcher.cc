// SPDX-License-Identifier: GPL-2.0-only

#include "watcher.h"

#include "../../probe/resident.h"
#include "../support/event-name.h"

#include <algorithm>
#include <csignal>
#include <cstring>
#include <fstream>
#include <utility>

namespace ns3::fastcalendar
{
namespace
{

/// The profiler's counting for one event, beside its reading of the clock, on a desktop processor.
constexpr double COUNTING_SECONDS = 15e-9;

/// The least of a few tries, since the machine may interrupt one.
uint64_t
TicksPerReading()
{
    constexpr unsigned TRIES = 5;
    constexpr unsigned READINGS = 200;
    uint64_t least = UINT64_MAX;
    for (unsigned i = 0; i < TRIES; ++i)
    {
        const uint64_t start = Ticks();
        uint64_t end = start;
        for (unsigned reading = 0; reading < READINGS; ++reading)
        {
            end = Ticks();
        }
        least = std::min(least, (end - start) / READINGS);
    }
    return least;
}

/// Also behind a shell, which gives 128 and the signal.
bool
IsCrash(const Exit& exit)
{
    const std::array signals{SIGSEGV, SIGABRT, SIGBUS, SIGFPE, SIGILL, SIGTRAP};
    return std::count(signals.begin(), signals.end(), exit.Code() - 128) > 0;
}

} // namespace

const ProbedRun::Process*
ProfileWatcher::Look(const ProbedRun& run)
{
    const ProbedRun::Process* busiest = nullptr;
    for (const ProbedRun::Process& process : run.Processes())
    {
        if (m_foundDeadAt.count(process.file) > 0 || process.evidence.identity.pid == 0)
        {
            continue;
        }
        if (ResidentBytes(process.evidence.identity.pid) == 0)
        {
            m_foundDeadAt[process.file] = Ticks();
        }
        else if (busiest == nullptr || process.evidence.executed > busiest->evidence.executed)
        {
            busiest = &process;
        }
    }
    return busiest;
}

ProfileFacts
ProfileWatcher::WhileRunning(const ProbedRun::Process& process)
{
    ProfileFacts facts;
    Read(process, facts);
    Name(process, facts);
    facts.unfinished = !facts.profile->ended;
    return facts;
}

const ProbedRun::Process&
ProfileWatcher::AtEnd(const ProbedRun& run, ProfileFacts& facts)
{
    const Exit& exit = run.GetExit();
    const uint64_t endedAt = Ticks();
    const ProbedRun::Process* chosen = nullptr;
    size_t processes = 0;
    ProfileFacts other;
    for (const ProbedRun::Process& process : run.Processes())
    {
        m_foundDeadAt.emplace(process.file, endedAt);
        Read(process, other);
        const Profile& profile = *other.profile;
        // A forked child may well end by _exit, but not inside an event.
        const bool inEvent = profile.running > 0;
        other.unfinished = profile.exitedAt == 0 ? inEvent || (!profile.ended && !exit.Succeeded())
                                                 : inEvent && exit.interrupted;
        processes += other.Executed() > 0 ? 1 : 0;
        if (other.Executed() > 0 && std::pair(other.unfinished, other.Executed()) >
                                        std::pair(facts.unfinished, facts.Executed()))
        {
            std::swap(facts, other);
            chosen = &process;
        }
    }
    if (chosen == nullptr)
    {
        throw std::runtime_error("cannot write the profile in " + run.Folder().string() +
                                 "; is that disk full?");
    }
    Name(*chosen, facts);
    facts.processes = processes;
    facts.crashed = facts.unfinished && IsCrash(chosen->ending.value_or(exit));
    facts.exit = exit;
    return *chosen;
}

void
ProfileWatcher::Read(const ProbedRun::Process& process, ProfileFacts& facts) const
{
    const auto dead = m_foundDeadAt.find(process.file);
    facts.seenAt = dead != m_foundDeadAt.end() ? dead->second : Ticks();
    Profile& profile = *facts.profile;
    std::ifstream file(fs::path(process.file).replace_extension(PROFILE_SUFFIX), std::ios::binary);
    file.read(reinterpret_cast<char*>(&profile), sizeof(Profile));
    constexpr size_t HEAD = offsetof(Profile, types.items);
    if (static_cast<size_t>(file.gcount()) < HEAD)
    {
        std::memset(&profile, 0, HEAD);
    }
    facts.seenAt = profile.exitedAt != 0 ? profile.exitedAt : facts.seenAt;
    facts.stepsPerSecond = process.evidence.stepsPerSecond;
    facts.stopAt = process.evidence.stopAt;
    facts.ticksPerSecond = static_cast<double>(Ticks() - m_startedAt) / m_wall.Seconds();
    static const uint64_t reading = TicksPerReading();
    facts.profilerSeconds = facts.Wall(reading) + COUNTING_SECONDS;
}

void
ProfileWatcher::Name(const ProbedRun::Process& process, ProfileFacts& facts)
{
    if (std::exchange(m_named, process.file) != process.file)
    {
        m_names.clear();
    }
    const auto& types = facts.profile->types;
    // The last may have been read while it was being written.
    m_names.resize(std::min(m_names.size() - (m_names.empty() ? 0 : 1), types.count));
    while (m_names.size() < types.count)
    {
        m_names.push_back(EventName(types.items[m_names.size()].identity));
    }
    facts.names = m_names;
}

} // namespace ns3::fastcalendar
