// SPDX-License-Identifier: GPL-2.0-only

#include "parting.h"

#include "../../probe/fingerprint.h"
#include "../../probe/stretch.h"
#include "../support/event-name.h"

#include <algorithm>
#include <fmt/format.h>

namespace ns3::fastcalendar
{

namespace
{

/// Calls looked at on each side of the stretch, for a program that does not part at one fixed
/// point.
constexpr uint64_t MARGIN = 50000;

/// The first call and the number of calls to look at.
std::pair<uint64_t, uint64_t>
StretchWhereTheyPart(const Checkpoints& one, const Checkpoints& other)
{
    const unsigned bits = std::max(one.strideBits, other.strideBits);
    const auto after = [bits](const Checkpoints& checkpoints, uint64_t strides) {
        const uint64_t count = strides << (bits - checkpoints.strideBits);
        return count <= checkpoints.list.count ? std::optional(checkpoints.list.items[count - 1])
                                               : std::nullopt;
    };
    uint64_t agreed = 0;
    while (after(one, agreed + 1) && after(one, agreed + 1) == after(other, agreed + 1))
    {
        ++agreed;
    }
    return {(agreed << bits) - std::min(agreed << bits, MARGIN),
            (uint64_t{1} << bits) + 2 * MARGIN};
}

class StretchReader
{
  public:
    explicit StretchReader(const ProbedRun::Process& process)
        : m_file(fs::path(process.file).replace_extension(STRETCH_SUFFIX), std::ios::binary),
          m_stepsPerSecond(process.evidence.stepsPerSecond)
    {
        m_file.read(reinterpret_cast<char*>(m_stretch.get()), sizeof(Stretch));
    }

    uint64_t CourseAtStart() const
    {
        return m_stretch->courseAtStart;
    }

    std::optional<Stretch::Call> Next()
    {
        Stretch::Call call{};
        return m_read++ < m_stretch->calls &&
                       m_file.read(reinterpret_cast<char*>(&call), sizeof(call))
                   ? std::optional(call)
                   : std::nullopt;
    }

    Parting::Side SideOf(const std::string& scheduler,
                         const std::optional<Stretch::Call>& call) const
    {
        if (!call)
        {
            return {scheduler};
        }
        static const std::array<const char*, 3> actions{"schedules", "removes", "pops"};
        return {scheduler, actions.at(call->kind), Named(call->event),
                call->caller.number != 0 ? std::optional(Named(call->caller)) : std::nullopt};
    }

  private:
    Parting::Event Named(const Stretch::Event& event) const
    {
        return {event.record, event.number, static_cast<double>(event.record.ts) / m_stepsPerSecond,
                event.type < m_stretch->types.count ? EventName(m_stretch->types.items[event.type])
                                                    : "unknown"};
    }

    std::ifstream m_file;
    double m_stepsPerSecond;
    std::unique_ptr<Stretch> m_stretch = std::make_unique<Stretch>();
    uint64_t m_read = 0;
};

bool
Same(const Stretch::Call& a, const Stretch::Call& b)
{
    return a.kind == b.kind && Extended(0, a.event.record) == Extended(0, b.event.record);
}

std::vector<const ProbedRun::Process*>
WithArguments(const ProbedRun& run, const Program& arguments)
{
    std::vector<const ProbedRun::Process*> found = run.Simulations();
    found.erase(std::remove_if(found.begin(), found.end(),
                               [&](const auto* one) { return one->arguments != arguments; }),
                found.end());
    return found;
}

} // namespace

std::optional<Parting>
FindParting(const Attempt& one, const Attempt& other, const SimulationRow& simulation)
{
    // Among processes with the same arguments, the first pair that differs.
    auto these = WithArguments(one.run, simulation.arguments);
    auto those = WithArguments(other.run, simulation.arguments);
    size_t index = 0;
    while (index < std::min(these.size(), those.size()) &&
           these[index]->evidence.checkpoints.course == those[index]->evidence.checkpoints.course)
    {
        ++index;
    }
    if (index == std::min(these.size(), those.size()))
    {
        return std::nullopt;
    }
    const auto [from, length] = StretchWhereTheyPart(these[index]->evidence.checkpoints,
                                                     those[index]->evidence.checkpoints);
    std::string arguments;
    for (const std::string& word : simulation.arguments)
    {
        arguments.append(word).push_back('\0');
    }
    const std::string look = fmt::format("{} {} {}", from, length, HashOfArguments(arguments));
    const auto lookCloser = [&look](ProbedRun::Request request) {
        request.settings[setting::CLOSER_LOOK] = look;
        request.label = "Finding where the runs part";
        return ProbedRun(request);
    };
    const ProbedRun first = lookCloser(one.request);
    const ProbedRun second = lookCloser(other.request);
    these = WithArguments(first, simulation.arguments);
    those = WithArguments(second, simulation.arguments);
    if (index >= std::min(these.size(), those.size()))
    {
        return std::nullopt;
    }
    StretchReader a(*these[index]);
    StretchReader b(*those[index]);
    for (uint64_t i = 0; i < length && a.CourseAtStart() == b.CourseAtStart(); ++i)
    {
        const auto mine = a.Next();
        const auto theirs = b.Next();
        if (mine && theirs ? !Same(*mine, *theirs) : mine || theirs)
        {
            return Parting{
                {a.SideOf(one.request.scheduler, mine), b.SideOf(other.request.scheduler, theirs)}};
        }
    }
    return std::nullopt;
}

} // namespace ns3::fastcalendar
