// SPDX-License-Identifier: GPL-2.0-only

#include "loads.h"

#include <algorithm>
#include <cmath>
#include <numeric>
#include <random>

namespace ns3::fastcalendar
{
namespace
{

using Random = std::mt19937_64;
/// Draws a delay in seconds.
using Distribution = std::function<double(Random&)>;

constexpr double STEPS_PER_SECOND = 1e9;
/// Too many delays for a branch predictor to learn, and enough steps for a steady time.
constexpr uint64_t STEPS = 1 << 20;
/// The size at which one steady load and one that grows and shrinks have each call timed.
constexpr uint64_t PAUSE_SIZE = 1000000;

double
Unit(Random& random)
{
    return std::generate_canonical<double, 53>(random);
}

double
Exponential(Random& random)
{
    return -std::log1p(-Unit(random));
}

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

std::vector<uint64_t>
Draw(uint64_t count, Random& random, const Distribution& distribution, double scale = 1)
{
    std::vector<uint64_t> steps(count);
    for (uint64_t& step : steps)
    {
        step = static_cast<uint64_t>(distribution(random) * scale * STEPS_PER_SECOND);
    }
    return steps;
}

/// Starts in the steady state: a pending event is part way through a delay, and long delays are
/// pending more often, in proportion to their length.
HoldPlan
SteadyHold(uint64_t size, Random& random, const Distribution& distribution)
{
    HoldPlan plan;
    plan.delays = Draw(STEPS, random, distribution);
    const auto longest =
        static_cast<double>(*std::max_element(plan.delays.begin(), plan.delays.end()));
    plan.fill.reserve(size);
    for (size_t i = 0; plan.fill.size() < size; ++i)
    {
        if (const auto left = static_cast<uint64_t>(Unit(random) * longest);
            left < plan.delays[i % STEPS])
        {
            plan.fill.push_back(left);
        }
    }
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

std::unique_ptr<Workload>
RandomTimers(uint64_t size, Random& random, bool pops)
{
    HoldPlan plan = SteadyHold(size, random, Exponential);
    plan.steps = STEPS / 2;
    TimerPlan timers{std::vector<uint32_t>(plan.steps), pops,
                     Draw(plan.steps, random, Exponential)};
    std::generate(timers.victims.begin(), timers.victims.end(), [&] { return random() % size; });
    return MakeTimers(std::move(plan), std::move(timers));
}

/// Each flow has an acknowledgement due within a second, which puts off its 3 s timeout.
std::unique_ptr<Workload>
Retransmissions(uint64_t size, Random& random)
{
    const auto timeout = static_cast<uint64_t>(3 * STEPS_PER_SECOND);
    HoldPlan plan = FillThenHold(Draw(size + size % 2, random, Unit), Draw(STEPS, random, Unit));
    for (size_t timer = 1; timer < plan.fill.size(); timer += 2)
    {
        plan.fill[timer] += timeout;
    }
    plan.steps = STEPS / 2;
    return MakeTimers(std::move(plan), {{}, true, std::vector<uint64_t>(STEPS / 2, timeout)});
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
         {10, 1000, 100000},
         [](uint64_t size, Random& r) { return RandomTimers(size, r, false); }},
        {"case",
         "hold-remove",
         {10000},
         {10, 1000, 100000},
         [](uint64_t size, Random& r) { return RandomTimers(size, r, true); }},
        {"case", "retransmit", {10000}, {10, 1000, 100000}, Retransmissions},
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
    const std::vector<Recipe> cases = Cases();
    recipes.insert(recipes.end(), cases.begin(), cases.end());
    return recipes;
}

} // namespace

std::vector<std::string>
LoadNames()
{
    std::vector<std::string> names{"hold", "case"};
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
        for (const uint64_t size : selection.sizes.empty() ? ownSizes : selection.sizes)
        {
            loads.push_back({recipe.group, recipe.name,
                             [recipe, size, seed = selection.seed] {
                                 Random random(seed);
                                 return recipe.prepare(size, random);
                             },
                             size == PAUSE_SIZE &&
                                 (recipe.name == "exponential" || recipe.name == "fill-drain")});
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
