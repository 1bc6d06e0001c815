// SPDX-License-Identifier: GPL-2.0-only

#include "outputs.h"

#include "../support/apart/file-view.h"
#include "../support/text.h"
#include "contents.h"

#include <fmt/format.h>

namespace ns3::fastcalendar
{

namespace
{

using Paths = std::array<std::string, VERSIONS>;
constexpr const char* REGULAR = "a file";
constexpr const char* MISSING = "missing";

/// Folders count only by what they hold.
std::string
KindOf(const fs::path& place)
{
    std::error_code missing;
    const fs::file_status status = fs::symlink_status(place, missing);
    if (fs::is_symlink(status))
    {
        return "a link to " + Printable(fs::read_symlink(place));
    }
    return fs::is_regular_file(status) ? REGULAR : MISSING;
}

std::string
NameOf(const std::string& path)
{
    const std::string here = fs::current_path();
    return Printable(IsWithin(path, here) && path != here ? path.substr(here.size() + 1) : path);
}

class Collation
{
  public:
    explicit Collation(const std::array<const ProbedRun*, VERSIONS>& runs)
        : m_runs(runs)
    {
        for (const ProbedRun* run : runs)
        {
            m_overlapped = m_overlapped || run->Overlapped();
        }
        for (const ProbedRun::Process* simulation : runs[OUR_RUN]->Simulations())
        {
            m_rowOf.emplace(simulation->evidence.identity.pid, m_rowOf.size());
        }
        for (const FileView::Change& change : runs[OUR_RUN]->Files().Changes())
        {
            m_ourChanges[change.path] = &change;
        }
    }

    std::vector<Output> Compare()
    {
        AddStream("standard output", "stdout");
        AddStream("standard error", "stderr");
        std::set<std::string> seen = AddFilesWithVaryingNames();
        for (size_t version = 0; version < VERSIONS; ++version)
        {
            for (const FileView::Change& change : View(version).Changes())
            {
                if (seen.insert(change.path).second)
                {
                    AddFile({change.path, change.path, change.path});
                }
            }
        }
        return m_outputs;
    }

  private:
    const FileView& View(size_t version) const
    {
        return m_runs[version]->Files();
    }

    void AddStream(const char* name, const char* file)
    {
        m_outputs.push_back(
            {name, false,
             CompareContents({m_runs[0]->Folder() / file, m_runs[1]->Folder() / file,
                              m_runs[2]->Folder() / file},
                             m_overlapped)});
    }

    /// A name with a date or a process number in it. Such files pair off in the order of their
    /// making.
    std::set<std::string> AddFilesWithVaryingNames()
    {
        std::array<std::vector<std::string>, VERSIONS> lists;
        std::set<std::string> all;
        for (size_t version = 0; version < VERSIONS; ++version)
        {
            for (const FileView::Change& change : View(version).Changes())
            {
                const std::string place = View(version).PlaceOf(change.path);
                // What the real run built is still there for the others.
                if (!(View(REFERENCE_RUN).IsClaimed(change.path) &&
                      View(SECOND_REFERENCE_RUN).IsClaimed(change.path)) &&
                    KindOf(place) != MISSING &&
                    View(REFERENCE_RUN).PlaceOf(change.path) != (version == OUR_RUN ? place : ""))
                {
                    lists[version].push_back(change.path);
                    all.insert(change.path);
                }
            }
        }
        const auto& [ours, reference, second] = lists;
        if (reference.empty() && second.empty())
        {
            return {};
        }
        if (ours.size() != reference.size() || second.size() != reference.size())
        {
            m_outputs.push_back(
                {"the list of files",
                 true,
                 {ContentMatch::UNREPEATABLE, "not every run writes " + NameOf(*all.begin())}});
            return all;
        }
        for (size_t i = 0; i < ours.size(); ++i)
        {
            const size_t before = m_outputs.size();
            AddFile({ours[i], reference[i], second[i]});
            ContentMatch& comparison = m_outputs.back().first;
            if (m_outputs.size() > before && m_overlapped && ours.size() > 1 &&
                (comparison.result != ContentMatch::SAME || !comparison.quotes.empty()))
            {
                comparison = {ContentMatch::UNREPEATABLE,
                              "its name varies, and so may the order in which such files are made"};
            }
            comparison.quotes.push_back("its name, which was " + NameOf(ours[i]) + " under ours");
        }
        return all;
    }

    void AddFile(const Paths& paths)
    {
        std::array<fs::path, VERSIONS> places;
        Paths kinds;
        for (size_t version = 0; version < VERSIONS; ++version)
        {
            places[version] = View(version).PlaceOf(paths[version]);
            kinds[version] = KindOf(places[version]);
        }
        if (places[OUR_RUN] == places[REFERENCE_RUN] || kinds == Paths{MISSING, MISSING, MISSING})
        {
            return;
        }
        // `./ns3 run` has Ninja log its own times, in numbers so small that they often agree by
        // chance.
        if (fs::path(paths[OUR_RUN]).filename() == ".ninja_log")
        {
            return;
        }
        Output output{"the file " + NameOf(paths[REFERENCE_RUN]), true};
        output.path = NameOf(paths[REFERENCE_RUN]);
        if (const auto change = m_ourChanges.find(paths[OUR_RUN]); change != m_ourChanges.end())
        {
            output.shared = change->second->keptOld;
            if (const auto row = m_rowOf.find(change->second->process); row != m_rowOf.end())
            {
                output.writer = row->second;
            }
        }
        if (kinds[REFERENCE_RUN] != kinds[SECOND_REFERENCE_RUN])
        {
            output.first = {ContentMatch::UNREPEATABLE,
                            fmt::format("it is {} in one run and {} in another",
                                        kinds[REFERENCE_RUN], kinds[SECOND_REFERENCE_RUN])};
        }
        else if (kinds[REFERENCE_RUN] != kinds[OUR_RUN])
        {
            output.first = {ContentMatch::DIFFERS,
                            fmt::format("it is {} under the reference and {} under ours",
                                        kinds[REFERENCE_RUN], kinds[OUR_RUN])};
        }
        else if (kinds[OUR_RUN] == REGULAR)
        {
            output.first =
                CompareContents(places, m_overlapped && (output.shared || !output.writer));
        }
        m_outputs.push_back(output);
    }

    const std::array<const ProbedRun*, VERSIONS> m_runs;
    bool m_overlapped = false;
    std::multimap<pid_t, size_t> m_rowOf;
    std::map<std::string, const FileView::Change*> m_ourChanges;
    std::vector<Output> m_outputs;
};

} // namespace

std::vector<Output>
CompareOutputs(const ProbedRun& ours, const ProbedRun& reference, const ProbedRun& second)
{
    return Collation({&ours, &reference, &second}).Compare();
}

} // namespace ns3::fastcalendar
