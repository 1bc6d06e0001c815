// SPDX-License-Identifier: GPL-2.0-only

#include "../support/text.h"
#include "publish.h"

#include <fmt/format.h>
#include <fmt/ranges.h>
#include <utility>

namespace ns3::fastcalendar
{

namespace
{

constexpr std::array<const char*, 3> OUTCOMES{"Identical", "Different", "Inconclusive"};
/// The JSON has all of them.
constexpr size_t MOST_FILES_NAMED = 5;

std::string
Describe(const EventRecord& event)
{
    return fmt::format("timestamp {}, uid {}, {}", event.ts, event.uid,
                       event.context == UINT32_MAX ? "no context"
                                                   : fmt::format("context {}", event.context));
}

template <typename List>
std::string
DescribeAt(const List& events, size_t index)
{
    if (index < events.count)
    {
        return Describe(events.items[index]);
    }
    return index == events.count ? "(the queue is empty)" : "";
}

std::string
Describe(const Disagreement& difference, const std::string& reference, const std::string& scheduler)
{
    std::vector<std::vector<std::string>> rows{{"", "Event", reference, scheduler}};
    uint64_t position = difference.position - difference.before.count;
    for (const EventRecord& event : difference.before)
    {
        rows.push_back({"", Grouped(position++), Describe(event), "the same"});
    }
    for (size_t i = 0; i < std::max(difference.expected.count, difference.actual.count); ++i)
    {
        rows.push_back({i == 0 ? ">" : "", Grouped(position++), DescribeAt(difference.expected, i),
                        DescribeAt(difference.actual, i)});
    }
    return Table(rows, 4) + "  The rows after the mark are what each queue held next.\n";
}

std::string
Describe(const Parting::Event& event)
{
    return fmt::format(
        "{} at {} s, {}, {}",
        event.number != 0 ? "event " + Grouped(event.number) : "an event that never ran,",
        event.seconds,
        event.record.context == UINT32_MAX ? "no node"
                                           : fmt::format("node {}", event.record.context),
        Printable(event.type));
}

std::string
Describe(const Parting& parting)
{
    std::string words = "  Where two runs part:\n";
    const char* which = "One";
    for (const Parting::Side& side : parting.sides)
    {
        words +=
            fmt::format("    {}, under {}, ", std::exchange(which, "The other"), side.scheduler);
        words += side.action.empty()
                     ? "has ended.\n"
                     : fmt::format("{} {}\n      {} {}.\n", side.action, Describe(side.event),
                                   !side.caller            ? "before"
                                   : side.action == "pops" ? "after"
                                                           : "from",
                                   side.caller ? Describe(*side.caller) : "the simulation begins");
    }
    return words;
}

std::string
Notes(const Verdict& verdict, const Facts& facts)
{
    std::string words;
    if (const auto& fault = facts.heapFault)
    {
        words += fmt::format("  HeapScheduler got event {} wrong, by its known fault in Remove.\n"
                             "    Heap chose:  {}\n    We chose:    {}\n"
                             "  MapScheduler settled it: it sides with {}.\n",
                             Grouped(fault->position), DescribeAt(fault->actual, 0),
                             DescribeAt(fault->expected, 0), facts.options.scheduler);
    }
    if (facts.heapTooSlow)
    {
        words +=
            "  MapScheduler took over as the reference: HeapScheduler searches its whole queue "
            "for each Remove, which would take too long here.\n";
    }
    if (!verdict.standIns.empty())
    {
        words += fmt::format("  {}, so a second run of ours was compared for {}.\n",
                             facts.built ? "The first run also built the program"
                                         : "Something else was writing too",
                             fmt::join(verdict.standIns, " and "));
    }
    if (!facts.untraced.empty())
    {
        words += "  A process that ran without the probe would not have been noticed: " +
                 facts.untraced + ".\n";
    }
    if (!facts.options.allocator.empty())
    {
        words += "  Our run had malloc from " + Printable(facts.options.allocator) +
                 (facts.referenceRun ? ", and the reference the system's.\n" : ".\n");
    }
    return words;
}

std::string
Processes(const Verdict& verdict, const Facts& facts)
{
    std::vector<std::vector<std::string>> rows{
        {"Verdict", "Events", "Fingerprint", "Ended with", "Process"}};
    for (size_t i = 0; i < facts.ours.rows.size(); ++i)
    {
        const SimulationRow& row = facts.ours.rows[i];
        const Judgement& own = verdict.rows[i];
        rows.push_back({OUTCOMES.at(own.outcome) + (own.cause.empty() ? "" : ": " + own.cause),
                        Grouped(row.events), FingerprintText(row.fingerprint), row.DescribeEnding(),
                        row.Name()});
    }
    const bool isShared =
        facts.ours.rows.size() > 1 && (verdict.cause == "output" || verdict.cause == "file");
    return rows.size() == 1
               ? ""
               : '\n' + Table(rows, rows[0].size()) +
                     (isShared
                          ? "  A row answers only for the files that its process opened itself.\n"
                          : "");
}

std::string
Times(const Facts& facts)
{
    std::vector<std::vector<std::string>> rows{
        {facts.options.scheduler + ", with the reference in lockstep",
         Duration(facts.ours.exit.wallSeconds)}};
    if (facts.referenceRun)
    {
        rows.push_back({facts.reference, Duration(facts.referenceRun->exit.wallSeconds)});
    }
    return '\n' + Table(rows);
}

std::string
Counted(uint64_t count, const char* one, const char* many)
{
    return Grouped(count) + ' ' + (count == 1 ? one : many);
}

std::string
SetAside(const Output& output, const ContentMatch& comparison)
{
    std::string words;
    for (const std::string& quote : comparison.quotes)
    {
        words += fmt::format("  {}: {}\n", output.name, quote);
    }
    if (comparison.linesSetAside > MOST_QUOTES || comparison.bytesSetAside > 0)
    {
        words += fmt::format("  {}: {} in all\n", output.name,
                             comparison.bytesSetAside > 0
                                 ? Counted(comparison.bytesSetAside, "byte", "bytes")
                                 : Counted(comparison.linesSetAside, "line", "lines"));
    }
    return words +
           (comparison.reordered ? fmt::format("  {}: the order of its lines\n", output.name) : "");
}

std::string
Coverage(const Verdict& verdict, const Facts& facts)
{
    std::string words =
        fmt::format("\nCompared: {} in {}", Counted(EventsOf(facts.ours), "event", "events"),
                    Counted(facts.ours.rows.size(), "process", "processes"));
    if (!verdict.outputsCompared)
    {
        return words + ". Output and files were not compared.\n";
    }
    std::vector<std::string> files;
    std::string setAside;
    for (const Output& output : facts.outputs)
    {
        const ContentMatch& comparison = Deciding(output, facts);
        setAside += SetAside(output, comparison);
        if (output.isFile)
        {
            files.push_back(output.path);
        }
        else if (verdict.outcome == Verdict::IDENTICAL)
        {
            words += fmt::format(", {} of {}",
                                 comparison.lines == 0 && comparison.bytes > 0
                                     ? Counted(comparison.bytes, "byte", "bytes")
                                     : Counted(comparison.lines, "line", "lines"),
                                 output.name);
        }
        else
        {
            words += ", " + output.name;
        }
    }
    words += ", and " + Counted(files.size(), "file", "files");
    if (files.size() > MOST_FILES_NAMED)
    {
        files.resize(MOST_FILES_NAMED);
        files.emplace_back("...");
    }
    words += files.empty() ? ".\n" : fmt::format(" ({}).\n", fmt::join(files, ", "));
    return words + (setAside.empty()
                        ? "Set aside: nothing.\n"
                        : "Set aside, since it varies from run to run anyway:\n" + setAside);
}

} // namespace

std::string
VerdictWords(const Verdict& verdict, const Facts& facts)
{
    std::string words = fmt::format("{}: {}.\n", OUTCOMES.at(verdict.outcome), verdict.reason);
    if (!facts.differences.empty())
    {
        words +=
            Describe(facts.differences.begin()->second, facts.reference, facts.options.scheduler);
    }
    if (facts.parting)
    {
        words += Describe(*facts.parting);
    }
    return words + Notes(verdict, facts) + Processes(verdict, facts) + Times(facts) +
           Coverage(verdict, facts);
}

} // namespace ns3::fastcalendar
