// SPDX-License-Identifier: GPL-2.0-only

#include "../../probe/trace/trace.h"
#include "../support/probed-run.h"
#include "../support/text.h"
#include "diagnosis.h"

#include <fmt/core.h>
#include <nlohmann/json.hpp>
#include <regex>

namespace ns3::fastcalendar
{
namespace
{

/// Enough for MapScheduler to replay a whole sample of most runs.
constexpr double REPLAY_LIMIT_SECONDS = 4;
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

std::unique_ptr<Findings>
ReadFindings(const fs::path& file)
{
    auto findings = std::make_unique<Findings>();
    std::ifstream(file, std::ios::binary)
        .read(reinterpret_cast<char*>(&findings->evidence), sizeof(Evidence));
    std::ifstream(fs::path(file).replace_extension(PROFILE_SUFFIX), std::ios::binary)
        .read(reinterpret_cast<char*>(&findings->profile), sizeof(Profile));
    return findings;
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

std::optional<Contest>
Replay(const fs::path& trace, const Profile& profile)
{
    Progress progress;
    const ContestRules rules{profile.inserted < FEW_EVENTS ? 3U : 1U, REPLAY_LIMIT_SECONDS, false};
    return RunContest({"replay", "", [&trace] { return MakeReplay(trace); }},
                      OursAnd({}, StockSchedulers()), rules,
                      [&progress](const std::string& scheduler) {
                          progress.Show("Replaying on " + ShortName(scheduler));
                      });
}

std::vector<std::string>
Notes(const Diagnosis& diagnosis, const ProbedRun& run, const ProfileOptions& options)
{
    const auto& [evidence, profile] = *diagnosis.findings;
    const bool cutShort = diagnosis.replay && diagnosis.replay->scores.at(1).cutOff;
    const std::vector<std::pair<bool, std::string>> candidates{
        {!run.GetExit().Succeeded(), "The program ended with " + run.GetExit().Describe() +
                                         ". This is what was seen until then."},
        {run.WasReplaced(), "Some events are missing, as " + run.Doubt() + "."},
        {run.Events() > evidence.executed,
         "Several processes ran events. This is the one that ran most."},
        {evidence.simulations > 1,
         fmt::format("The figures cover {} simulations; the timeline shows the last.",
                     evidence.simulations)},
        {profile.traceIsSample || cutShort,
         "The estimate rests on a sample: the first part of the run. The counts cover all of it."},
        {options.pendingAt && !profile.pendingListed,
         "No event ran at or after " + options.pendingAt.value_or("") + ", so none is listed."},
        {Ns3HasLogging(), "This ns-3 has logging compiled in, which slows its own schedulers."}};
    std::vector<std::string> notes;
    for (const auto& [applies, note] : candidates)
    {
        if (applies)
        {
            notes.push_back(note);
        }
    }
    return notes;
}

} // namespace

int
ProfileProgram(const Program& program, const ProfileOptions& options, const Report& report)
{
    std::optional<OutputFile> record;
    const TemporaryFolder scratch;
    ProbedRun::Request request{program, mode::PROFILE, OURS, "Profiling"};
    if (options.record)
    {
        record.emplace(*options.record);
        request.settings[setting::WHOLE_TRACE] = "yes";
    }
    if (options.pendingAt)
    {
        request.settings[setting::PENDING_AT] = fmt::format("{}", ParseSeconds(*options.pendingAt));
    }
    const fs::path traceFolder = record ? record->Staging() : scratch.Path();
    request.settings[setting::TRACE_FOLDER] = traceFolder;

    const ProbedRun run(request);
    if (run.Events() == 0)
    {
        throw std::runtime_error("there is nothing to profile: " + run.Doubt());
    }
    const fs::path& findingsFile = run.Busiest().file;
    Diagnosis diagnosis;
    diagnosis.program = program;
    diagnosis.findings = ReadFindings(findingsFile);
    const Profile& profile = diagnosis.findings->profile;

    const fs::path trace = traceFolder / findingsFile.filename().replace_extension(TRACE_SUFFIX);
    std::string traceProblem = profile.traceProblem.Get();
    if (traceProblem.empty() && fs::exists(trace))
    {
        TraceWriter::Seal(trace, profile.traceBytes);
        diagnosis.replay = HoldsEvents(trace) ? Replay(trace, profile) : std::nullopt;
    }
    if (record && diagnosis.replay)
    {
        record->Adopt(trace);
    }
    Diagnose(diagnosis, run.GetExit().cpuSeconds / static_cast<double>(run.Events()));
    diagnosis.notes = Notes(diagnosis, run, options);
    if (record && !diagnosis.replay)
    {
        diagnosis.warnings.push_back("No trace was recorded, so " + *options.record +
                                     " was not written.");
    }

    report.Say(ProfileWords(diagnosis));
    report.WriteJson(ProfileJson(diagnosis));
    report.Plot(ProfilePlot(diagnosis), 1100, 720);
    if (!traceProblem.empty())
    {
        throw std::runtime_error(traceProblem);
    }
    return PassOn(run.GetExit());
}

} // namespace ns3::fastcalendar
