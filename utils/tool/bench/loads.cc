// SPDX-License-Identifier: GPL-2.0-only

#include "loads.h"

#include "hold.h"
#include "scripted-loads.h"

#include <algorithm>
#include <cmath>

namespace ns3::fastcalendar
{
namespace
{

/// The size at which each call is timed: ours on every load, and the rivals' on two.
constexpr uint64_t PAUSE_SIZE = 1000000;

/// The classic shapes of hold-model studies, and one that spans nine decades.
const std::vector<std::pair<std::string, Distribution>> DISTRIBUTIONS{
    {"exponential", Exponential},
    {"uniform", [](Random& r) { return 2 * Unit(r); }},
    {"biased", [](Random& r) { return 0.9 + 0.2 * Unit(r); }},
    {"bimodal", [](Random& r) { return (Unit(r) < 0.1 ? 9.5238 : 0) + 0.95238 * Unit(r); }},
    {"triangular", [](Random& r) { return 1.5 * std::sqrt(Unit(r)); }},
    // Two narrow humps hold 99.9% of the delays.
    {"camel",
     [](Random& r) {
         return Unit(r) < 0.001 ? 2 * Unit(r) : (Unit(r) < 0.5 ? 0.5 : 1.5) + 0.001 * Unit(r);
     }},
    {"log-uniform", [](Random& r) { return std::pow(10, 9 * Unit(r) - 8); }},
};

/// Starts in the steady state.
HoldPlan
SteadyHold(uint64_t size, Random& random, const Distribution& distribution)
{
    HoldPlan plan;
    plan.delays = Draw(STEPS, random, distribution);
    plan.fill = SteadyState(size, random, plan.delays);
    plan.warmUpSteps = STEPS / 16;
    plan.steps = std::max(STEPS, 2 * size);
    return plan;
}

HoldPlan
FillThenDrain(std::vector<uint64_t> times)
{
    HoldPlan plan;
    plan.drainRounds = std::max<uint64_t>(STEPS / times.size(), 1);
    plan.fill = std::move(times);
    return plan;
}

HoldPlan
FillThenHold(std::vector<uint64_t> times, std::vector<uint64_t> delays)
{
    HoldPlan plan;
    plan.fill = std::move(times);
    plan.delays = std::move(delays);
    plan.steps = std::max(STEPS, 2 * plan.fill.size());
    return plan;
}

/// The delays change by `factor` an eighth of the way through.
HoldPlan
ShiftingHold(uint64_t size, Random& random, double scale, double factor)
{
    HoldPlan plan = FillThenHold(Draw(size, random, Exponential, scale),
                                 Draw(STEPS / 8, random, Exponential, scale));
    const std::vector<uint64_t> later =
        Draw(STEPS - STEPS / 8, random, Exponential, scale * factor);
    plan.delays.insert(plan.delays.end(), later.begin(), later.end());
    return plan;
}

/// Every delay is one of `choices`, plus less than `jitter`, both in ticks. All events start at
/// time 0, so they stay in crowds of ties or near-ties.
std::unique_ptr<Workload>
FixedDelays(uint64_t size, Random& random, const std::vector<uint64_t>& choices,
            uint64_t jitter = 1)
{
    const auto draw = [&](uint64_t count) {
        std::vector<uint64_t> delays(count);
        for (uint64_t& delay : delays)
        {
            delay = choices[random() % choices.size()];
            delay += random() % jitter;
        }
        return delays;
    };
    std::vector<uint64_t> times = draw(size);
    return MakeHold(FillThenHold(std::move(times), draw(STEPS)));
}

struct Recipe
{
    std::string group;
    std::string name;
    std::vector<uint64_t> quickSizes;
    std::vector<uint64_t> fullSizes;
    std::function<std::unique_ptr<Workload>(uint64_t size, Random&)> prepare;
};

std::vector<Recipe>
Cases()
{
    return {
        {"case",
         "fill-drain",
         {1000000},
         {1000, 100000, 1000000, 10000000},
         [](uint64_t size, Random& r) { return MakeHold(FillThenDrain(Draw(size, r, Unit))); }},
        {"case",
         "queued-at-zero",
         {262144},
         {262144},
         [](uint64_t size, Random& r) {
             std::vector<uint64_t> times = Draw(size, r, Unit, 100);
             HoldPlan plan = FillThenHold(std::move(times), Draw(STEPS, r, Unit, 200));
             plan.steps = std::max(STEPS, 10 * size);
             return MakeHold(std::move(plan));
         }},
        {"case",
         "all-at-zero",
         {10000},
         {10000},
         [](uint64_t size, Random& r) {
             return MakeHold(
                 FillThenHold(std::vector<uint64_t>(size), Draw(STEPS, r, Exponential)));
         }},
        {"case",
         "ties",
         {100000},
         {100000},
         [](uint64_t size, Random&) {
             return MakeHold(FillThenDrain(std::vector<uint64_t>(size, 1)));
         }},
        {"case",
         "delays-shrink",
         {10000},
         {10000},
         [](uint64_t size, Random& r) { return MakeHold(ShiftingHold(size, r, 1000, 1e-6)); }},
        {"case",
         "delays-grow",
         {10000},
         {10000},
         [](uint64_t size, Random& r) { return MakeHold(ShiftingHold(size, r, 0.001, 1e6)); }},
        {"case",
         "timers",
         {100000},
         {10, 1000, 100000, 1000000, 10000000},
         [](uint64_t size, Random& r) { return RandomTimers(size, r, false); }},
        {"case",
         "hold-remove",
         {10000},
         {10, 1000, 100000},
         [](uint64_t size, Random& r) { return RandomTimers(size, r, true); }},
        {"case", "retransmit", {10000}, {10, 1000, 100000}, Retransmissions},
        {"case", "timeouts", {1000}, {10, 1000, 4000}, Timeouts},
        {"case", "waves", {100000}, {1000, 1000000}, Waves},
        {"case", "in-order", {100000}, {1000, 1000000}, InOrder},
        {"case",
         "peek",
         {10000},
         {100, 10000, 1000000},
         [](uint64_t size, Random& r) {
             HoldPlan plan = SteadyHold(size, r, Exponential);
             plan.peek = true;
             return MakeHold(std::move(plan));
         }},
    };
}

/// Shapes that real networks make.
std::vector<Recipe>
Networks()
{
    // Sending an acknowledgement and a full packet, then crossing a short, a middle and a long
    // link.
    static const std::vector<uint64_t> links{432, 12000, 50000, 2000000, 10000000};
    const std::vector<uint64_t> sizes{100, 1000, 10000, 100000, 1000000};
    return {
        {"network",
         "links",
         {10000},
         sizes,
         [](uint64_t size, Random& r) { return FixedDelays(size, r, links); }},
        {"network",
         "links-jitter",
         {10000},
         sizes,
         [](uint64_t size, Random& r) { return FixedDelays(size, r, links, 2); }},
        {"network",
         "slotted",
         {10000},
         {100, 10000, 1000000},
         [](uint64_t size, Random& r) {
             return FixedDelays(size, r, {0, 0, 0, 1000000, 1000000, 4000000, 8000000});
         }},
        {"network",
         "periodic",
         {10000},
         {100, 10000, 1000000},
         [](uint64_t size, Random& r) {
             return FixedDelays(size, r, {1000000000, 2000000000, 3000000000, 4000000000});
         }},
        {"network", "broadcast", {1000}, {100, 10000, 1000000}, Broadcasts},
    };
}

std::vector<Recipe>
Recipes()
{
    const std::vector<uint64_t> decades{10, 100, 1000, 10000, 100000, 1000000, 10000000};
    std::vector<Recipe> recipes;
    for (const auto& [name, distribution] : DISTRIBUTIONS)
    {
        const std::vector<uint64_t> quick = recipes.empty()
                                                ? std::vector(decades.begin(), decades.end() - 1)
                                                : std::vector<uint64_t>{10000};
        recipes.push_back(
            {"hold", name, quick, decades, [draw = distribution](uint64_t size, Random& r) {
                 return MakeHold(SteadyHold(size, r, draw));
             }});
    }
    for (const std::vector<Recipe>& more : {Networks(), Cases()})
    {
        recipes.insert(recipes.end(), more.begin(), more.end());
    }
    return recipes;
}

} // namespace

std::vector<std::string>
LoadNames()
{
    std::vector<std::string> names{"hold", "network", "case"};
    for (const Recipe& recipe : Recipes())
    {
        names.push_back(recipe.name);
    }
    return names;
}

std::vector<Load>
SelectLoads(const LoadSelection& selection)
{
    const auto isNamed = [&names = selection.names](const std::string& name) {
        return std::find(names.begin(), names.end(), name) != names.end();
    };
    const bool all = selection.names.empty() && (selection.traces.empty() || selection.full);
    std::vector<Load> loads;
    for (const Recipe& recipe : Recipes())
    {
        if (!all && !isNamed(recipe.name) && !isNamed(recipe.group))
        {
            continue;
        }
        const auto& ownSizes = selection.full ? recipe.fullSizes : recipe.quickSizes;
        const bool watchRivals = recipe.name == "exponential" || recipe.name == "fill-drain";
        for (const uint64_t size : selection.sizes.empty() ? ownSizes : selection.sizes)
        {
            loads.push_back({recipe.group, recipe.name,
                             [recipe, size, seed = selection.seed] {
                                 Random random(seed);
                                 return recipe.prepare(size, random);
                             },
                             size != PAUSE_SIZE ? 0 : (watchRivals ? SIZE_MAX : 1)});
        }
    }
    for (const std::filesystem::path trace : selection.traces)
    {
        // Read now, so that a bad file is refused before anything is timed.
        MakeReplay(trace);
        loads.push_back({"replay", trace.stem(), [trace] { return MakeReplay(trace); }});
    }
    return loads;
}

} // namespace ns3::fastcalendar
