// SPDX-License-Identifier: GPL-2.0-only

#include "gather.h"

#include "../../probe/trace/trace.h"
#include "../support/progress-line.h"
#include "../support/signals.h"
#include "../support/text.h"
#include "report.h"
#include "watcher.h"

#include <fmt/format.h>
#include <regex>

namespace ns3::fastcalendar
{
namespace
{

/// Enough for MapScheduler to replay a whole sample of most runs.
constexpr double REPLAY_LIMIT_SECONDS = 4;
/// After an interrupt the user is waiting, and `timeout -k` may be too.
constexpr double BRIEF_LIMIT_SECONDS = 0.4;
/// A shorter trace is replayed three times.
constexpr uint64_t FEW_EVENTS = 1000000;

/// ns-3's own parser would end the tool with a crash on a bad unit.
double
ParseSeconds(const std::string& text)
{
    static const std::map<std::string, double> units{{"", 1},      {"h", 3600},   {"min", 60},
                                                     {"s", 1},     {"ms", 1e-3},  {"us", 1e-6},
                                                     {"ns", 1e-9}, {"ps", 1e-12}, {"fs", 1e-15}};
    std::smatch parts;
    if (!std::regex_match(
            text, parts,
            std::regex(R"(\+?((?:\d{1,20}\.?\d*|\.\d+)(?:e[-+]?\d\d?)?) *([a-z]*))")) ||
        units.count(parts[2]) == 0)
    {
        throw std::runtime_error("--pending-at needs a time such as 2.5, 2.5s or 300ms, not '" +
                                 text + "'");
    }
    return std::stod(parts[1]) * units.at(parts[2]);
}

void
ShowProgress(const ProbedRun::Process& process, ProfileWatcher& watcher, ProgressLine& line)
{
    const ProfileFacts facts = watcher.WhileRunning(process);
    const Profile& profile = *facts.profile;
    line.Show({process.evidence.identity.pid, facts.Executed(), profile.pending,
               facts.Simulated(profile.now), facts.Simulated(facts.stopAt),
               TroubleInBrief(FindTrouble(facts))});
}

bool
HoldsEvents(const fs::path& trace)
{
    TraceReader reader(trace);
    std::vector<Operation> block;
    while (reader.PeakPending() == 0 && reader.Read(block))
    {
    }
    return reader.PeakPending() > 0;
}

/// A trace of its own, from the first bytes of another.
void
CopyStart(const fs::path& trace, uint64_t bytes, const fs::path& copy)
{
    std::string start(bytes, '\0');
    std::ifstream(trace, std::ios::binary).read(start.data(), static_cast<std::streamsize>(bytes));
    WriteFile(copy, start);
    TraceWriter::Seal(copy, bytes);
}

void
Replay(const fs::path& trace, const fs::path& scratch, ProfileFacts& facts)
{
    const Profile& profile = *facts.profile;
    const bool brief = facts.interruptedBy != 0 || facts.exit.interrupted;
    const bool cut = brief && profile.briefTraceBytes < profile.traceBytes;
    // The start of a large run shows only how its queue fills.
    if (cut && (profile.briefTraceBytes == 0 || 2 * profile.peakPending > BRIEF_TRACE_EVENTS))
    {
        facts.whyNoReplay = "the run was interrupted, and is too large to replay at once";
        return;
    }
    const fs::path replayed = cut ? scratch / "brief" : trace;
    if (cut)
    {
        CopyStart(trace, profile.briefTraceBytes, replayed);
    }
    const ContestRules rules{!brief && profile.inserted < FEW_EVENTS ? 3U : 1U,
                             brief ? BRIEF_LIMIT_SECONDS : REPLAY_LIMIT_SECONDS, false};
    Progress progress;
    try
    {
        facts.replay =
            RunContest({"replay", "", [&replayed] { return MakeReplay(replayed); }},
                       brief ? std::vector<std::string>{OURS, MAP} : OursAnd({}, StockSchedulers()),
                       rules, [&progress](const std::string& scheduler) {
                           progress.Show("Replaying on " + ShortName(scheduler));
                       });
        facts.replayIsSample =
            cut || profile.traceIsSample || (facts.replay && facts.replay->scores.at(1).cutOff);
    }
    catch (const Interrupted& interrupted)
    {
        facts.interruptedBy = interrupted.signal;
        facts.whyNoReplay = "the replay was interrupted";
    }
}

/// Throws std::runtime_error if the trace is damaged, or cannot be written.
void
UseTrace(const fs::path& trace, const fs::path& scratch, const OutputFile* record,
         ProfileFacts& facts)
{
    const Profile& profile = *facts.profile;
    if (profile.severalQueues)
    {
        facts.whyNoReplay = "a trace holds one queue at a time, so use compare";
        return;
    }
    if (*profile.traceProblem.Get() != '\0')
    {
        throw std::runtime_error(profile.traceProblem.Get());
    }
    if (profile.traceBytes == 0)
    {
        return;
    }
    TraceWriter::Seal(trace, profile.traceBytes);
    if (!HoldsEvents(trace))
    {
        return;
    }
    if (!FindTrouble(facts).IsFault())
    {
        Replay(trace, scratch, facts);
    }
    if (record != nullptr)
    {
        record->Adopt(trace);
        facts.unwrittenTrace.reset();
        facts.traceIsCutShort = profile.traceIsSample;
    }
}

} // namespace

ProfileFacts
GatherProfile(const Program& program, const ProfileOptions& options, const OutputFile* record)
{
    const TemporaryFolder scratch;
    const fs::path traceFolder = record != nullptr ? record->Staging() : scratch.Path();
    ProbedRun::Request request{program, mode::PROFILE, OURS, "Profiling"};
    request.settings[setting::TRACE_FOLDER] = traceFolder;
    if (record != nullptr)
    {
        request.settings[setting::WHOLE_TRACE] = "yes";
    }
    if (options.pendingAt)
    {
        request.settings[setting::PENDING_AT] = fmt::format("{}", ParseSeconds(*options.pendingAt));
    }
    ProfileWatcher watcher;
    ProgressLine line(options.progressSeconds);
    request.onTick = [&](const ProbedRun& run) {
        if (const auto* process = watcher.Look(run); process != nullptr && line.IsDue())
        {
            ShowProgress(*process, watcher, line);
        }
    };
    const ProbedRun run(request);
    line.Clear();
    if (run.Events() == 0)
    {
        throw std::runtime_error("there is nothing to profile: " + run.Doubt());
    }

    ProfileFacts facts;
    const ProbedRun::Process& process = watcher.AtEnd(run, facts);
    facts.program = program;
    facts.programs = run.Programs();
    facts.doubt = run.Doubt();
    facts.pendingAt = options.pendingAt;
    facts.ns3Logs = Ns3HasLogging();
    const fs::path trace = traceFolder / process.file.filename().replace_extension(TRACE_SUFFIX);
    // timeout sends its signal twice, and the second must not end the replay.
    while (const auto arrival = Signals::Get().Take())
    {
        facts.interruptedBy = arrival->signal;
    }
    facts.unwrittenTrace = options.record;
    try
    {
        UseTrace(trace, scratch.Path(), record, facts);
    }
    catch (const std::runtime_error& error)
    {
        // The rest of the report needs no trace.
        facts.whyNoReplay = facts.traceProblem = error.what();
    }
    return facts;
}

} // namespace ns3::fastcalendar
