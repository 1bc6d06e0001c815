// SPDX-License-Identifier: GPL-2.0-only

// Is it stuck?

#include "diagnosis.h"

#include <algorithm>

namespace ns3::fastcalendar
{
namespace
{

/// Less than this is a busy moment, and no fault.
constexpr double STUCK_SECONDS = 1;
/// An event is stuck when it has also taken this many times as long as any of its kind before.
constexpr double TIMES_THE_LONGEST = 2;
/// After this long with no event, the program has left Simulator::Run.
constexpr double IDLE_SECONDS = 2;
constexpr size_t MOST_EVENTS_NAMED = 3;

/// The names of the types with the most weight, leaving out those with none.
template <typename Weight>
std::vector<std::string>
Heaviest(const ProfileFacts& facts, Weight weight)
{
    std::multimap<uint64_t, std::string, std::greater<>> ranked;
    for (size_t i = 0; i < facts.names.size(); ++i)
    {
        ranked.emplace(weight(facts.profile->types.items[i]), facts.names[i]);
    }
    std::vector<std::string> names;
    for (const auto& [heaviness, name] : ranked)
    {
        if (heaviness > 0 && names.size() < MOST_EVENTS_NAMED &&
            std::count(names.begin(), names.end(), name) == 0)
        {
            names.push_back(name);
        }
    }
    return names;
}

/// The event that has been running longest, if it is to blame.
std::optional<Trouble>
InsideAnEvent(const ProfileFacts& facts)
{
    std::optional<Trouble> trouble;
    for (size_t i = 0; i < facts.names.size(); ++i)
    {
        const EventTypeProfile& type = facts.profile->types.items[i];
        const double seconds = facts.WallBetween(type.startedAt, facts.seenAt);
        const bool stuck =
            seconds >= std::max(STUCK_SECONDS, TIMES_THE_LONGEST * facts.Wall(type.longestTicks));
        if (type.running > 0 && (stuck || facts.crashed) &&
            (!trouble || seconds > trouble->wallSeconds))
        {
            trouble = Trouble{facts.crashed ? Trouble::CRASHED : Trouble::EVENT_NOT_ENDED,
                              {facts.names[i]},
                              facts.Simulated(type.startedTs),
                              seconds};
        }
    }
    return trouble;
}

} // namespace

Trouble
FindTrouble(const ProfileFacts& facts)
{
    const Profile& profile = *facts.profile;
    if (!facts.unfinished || (profile.running == 0 &&
                              facts.WallBetween(profile.lastEventAt, facts.seenAt) > IDLE_SECONDS))
    {
        return {};
    }
    const std::optional<Trouble> inside = InsideAnEvent(facts);
    const Work& loop = profile.chain.work;
    // A loop that ends by running out of memory is the cause, and the crash only its effect.
    if (facts.Wall(loop.ticks) >= STUCK_SECONDS && (!inside || facts.crashed))
    {
        const auto inLoop = [&](const EventTypeProfile& type) {
            return type.lastTurn > profile.work.events - loop.events / 2 ? type.work.events : 0;
        };
        return {Trouble::CLOCK_STOPPED, Heaviest(facts, inLoop), facts.Simulated(profile.chain.ts),
                facts.Wall(loop.ticks), loop.events};
    }
    if (inside || facts.crashed)
    {
        return inside.value_or(Trouble{});
    }
    const double now = facts.Simulated(profile.now);
    if (facts.stopAt == 0)
    {
        const auto goingOn = [](const EventTypeProfile& type) {
            return type.pending + type.running > 0 ? type.work.events : 0;
        };
        return {Trouble::NO_STOP, Heaviest(facts, goingOn), now};
    }
    const std::vector<Diagnosis::Stretch> stages = Stages(facts);
    const double left = std::max(facts.Simulated(facts.stopAt) - now, 0.0);
    return {Trouble::SLOW,
            Heaviest(facts, [](const EventTypeProfile& type) { return type.work.ticks; }), now,
            stages.empty() ? 0 : left * stages.back().pace};
}

} // namespace ns3::fastcalendar
