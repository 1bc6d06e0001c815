// SPDX-License-Identifier: GPL-2.0-only

// An ns-3 program for the tests to run, which behaves or misbehaves as --do says. It includes
// nothing of ours.

#include "../consumer/scheduler-in-use.h"

#include "ns3/config-store.h"
#include "ns3/core-module.h"

#include <algorithm>
#include <chrono>
#include <fstream>
#include <random>
#include <sys/wait.h>
#include <unistd.h>

using namespace ns3;

namespace
{

constexpr const char* OURS = "ns3::FastCalendarScheduler";

void
Nothing()
{
}

void
SayScheduler()
{
    std::cout << SchedulerInUse() << '\n';
}

void
RunAndSayScheduler()
{
    Simulator::Schedule(Seconds(1), &SayScheduler);
    Simulator::Run();
}

void
Use(const char* scheduler)
{
    ObjectFactory factory;
    factory.SetTypeId(scheduler);
    Simulator::SetScheduler(factory);
}

void
Tick(uint64_t* left)
{
    if (--*left == 0)
    {
        Simulator::Stop();
    }
    // Small delays make ties.
    Simulator::Schedule(MicroSeconds(*left * 7919 % 101), &Tick, left);
}

/// Executes exactly `events` events, and leaves more pending.
void
Hold(uint64_t events)
{
    for (int i = 0; i < 200; ++i)
    {
        Simulator::Schedule(MicroSeconds(i % 50), &Tick, &events);
    }
    Simulator::Run();
}

void
RemoveOne(const std::vector<int>& seconds, size_t victim)
{
    std::vector<EventId> ids;
    ids.reserve(seconds.size());
    for (const int second : seconds)
    {
        ids.push_back(
            Simulator::Schedule(Seconds(second), [second] { std::cout << second << ' '; }));
    }
    Simulator::Remove(ids[victim]);
    Simulator::Run();
}

void
Rearm(EventId* timeout, int left)
{
    timeout->Cancel();
    *timeout = Simulator::Schedule(Seconds(1000), &Nothing);
    if (left > 1)
    {
        Simulator::Schedule(MilliSeconds(1), &Rearm, timeout, left - 1);
    }
}

/// It keeps the right order, but leaves a mark on which a program's results can depend.
class Marks : public MapScheduler
{
  public:
    Marks()
    {
        setenv("MARK", "1", 1);
    }
};

const TypeId MARKS = TypeId("Marks").SetParent<Scheduler>().AddConstructor<Marks>();

bool
IsMarked()
{
    return std::getenv("MARK") != nullptr;
}

void
Late()
{
}

void
ScheduleLate(uint64_t nanoseconds)
{
    Simulator::ScheduleWithContext(7, NanoSeconds(nanoseconds), &Late);
}

/// Late is scheduled well into the run, with this delay.
void
HoldAndScheduleLate(uint64_t events, uint64_t nanoseconds)
{
    Simulator::Schedule(MicroSeconds(events / 8), &ScheduleLate, nanoseconds);
    Hold(events);
}

using Behaviours = std::map<std::string, std::function<void()>>;

Behaviours
Selections(const std::string& file)
{
    return {{"say", RunAndSayScheduler},
            {"say-engine",
             [] { std::cout << Simulator::GetImplementation()->GetInstanceTypeId().GetName(); }},
            {"bind",
             [] {
                 GlobalValue::Bind("SchedulerType", StringValue(OURS));
                 RunAndSayScheduler();
             }},
            {"set-global",
             [] {
                 Config::SetGlobal("SchedulerType", StringValue(OURS));
                 RunAndSayScheduler();
             }},
            {"config-store",
             [file] {
                 Config::SetDefault("ns3::ConfigStore::Filename", StringValue(file));
                 Config::SetDefault("ns3::ConfigStore::Mode", StringValue("Load"));
                 ConfigStore().ConfigureDefaults();
                 RunAndSayScheduler();
             }},
            {"set-scheduler",
             [] {
                 Use(OURS);
                 RunAndSayScheduler();
             }},
            {"switch",
             [] {
                 Use("ns3::HeapScheduler");
                 Simulator::Schedule(Seconds(0.5), &Use, OURS);
                 Simulator::Schedule(Seconds(1.5), &Use, "ns3::HeapScheduler");
                 Simulator::Schedule(Seconds(2), &SayScheduler);
                 RunAndSayScheduler();
             }},
            {"reset", [] {
                 RunAndSayScheduler();
                 Simulator::Destroy();
                 Config::Reset();
                 RunAndSayScheduler();
             }}};
}

Behaviours
Simulations(uint64_t events, const std::string& file)
{
    return {{"hold", [events] { Hold(events); }},
            {"nothing", Nothing},
            {"no-destroy",
             [events] {
                 Hold(events);
                 std::exit(0);
             }},
            {"twice",
             [events] {
                 Hold(events);
                 Simulator::Destroy();
                 Config::Reset();
                 Hold(events);
             }},
            {"fork",
             [events] {
                 const pid_t child = fork();
                 Hold(child == 0 ? 2 * events : events);
                 wait(nullptr);
             }},
            {"replace-later",
             [events] {
                 Simulator::Schedule(MicroSeconds(60), &Use, "ns3::MapScheduler");
                 Hold(events);
             }},
            {"fail",
             [events] {
                 Hold(events);
                 std::exit(3);
             }},
            {"crash",
             [events] {
                 Hold(events);
                 std::abort();
             }},
            {"unrepeatable",
             [events] {
                 Simulator::Schedule(NanoSeconds(getpid()), &Nothing);
                 Hold(events);
             }},
            {"print-time",
             [events] {
                 const time_t start = time(nullptr);
                 Hold(events);
                 std::cout << "took " << time(nullptr) - start << " s, process " << getpid()
                           << '\n';
             }},
            {"read",
             [] {
                 uint64_t count = 1;
                 std::cin >> count;
                 Hold(count);
             }},
            {"forever",
             [file] {
                 std::ofstream(file) << getpid();
                 Hold(0);
             }},
            {"heap-fault",
             [] {
                 RemoveOne({1, 4, 2, 5, 6, 7, 3}, 3);
             }},
            {"cancel",
             [] {
                 EventId timeout;
                 Rearm(&timeout, 5000);
                 Simulator::Run();
             }},
            {"past", [] {
                 Simulator::Schedule(
                     Seconds(2), [] { Simulator::ScheduleWithContext(0, Seconds(-1), &Nothing); });
                 Simulator::Run();
             }}};
}

/// For validate to judge, most of them with --scheduler Marks.
Behaviours
Verdicts(uint64_t events)
{
    return {{"then",
             [events] {
                 const auto start = std::chrono::steady_clock::now();
                 Hold(events);
                 const std::chrono::duration<double> took =
                     std::chrono::steady_clock::now() - start;
                 setenv("TOOK", std::to_string(took.count()).c_str(), 1);
                 if (const int status = std::system(std::getenv("THEN")); status != 0)
                 {
                     std::exit(WEXITSTATUS(status));
                 }
             }},
            {"marked-abort",
             [events] {
                 Hold(events);
                 IsMarked() ? std::abort() : void();
             }},
            {"marked-abort-else-fail",
             [events] {
                 Hold(events);
                 IsMarked() ? std::abort() : std::exit(3);
             }},
            {"marked-child-aborts",
             [events] {
                 const pid_t child = fork();
                 Hold(events);
                 IsMarked() && child == 0 ? std::abort() : void(wait(nullptr));
             }},
            {"marked-delay",
             [events] {
                 Simulator::Now();
                 HoldAndScheduleLate(events, IsMarked() ? 500 : 700);
             }},
            {"random-delay",
             [events] { HoldAndScheduleLate(events, std::random_device()() % 5000000); }},
            {"second-binds",
             [events] {
                 for (int simulation = 1; simulation <= 3; ++simulation)
                 {
                     if (simulation == 2)
                     {
                         GlobalValue::Bind("SchedulerType", StringValue("ns3::MapScheduler"));
                     }
                     Hold(events);
                     Simulator::Destroy();
                     Config::Reset();
                 }
             }},
            {"remove-all", [events] {
                 std::vector<EventId> timers(events);
                 for (EventId& timer : timers)
                 {
                     timer = Simulator::Schedule(Seconds(1), &Nothing);
                 }
                 std::for_each(timers.rbegin(), timers.rend(), &Simulator::Remove);
                 Hold(1);
             }}};
}

/// What a program may do to its process without harm from the tool.
Behaviours
Liberties(uint64_t events, const std::string& file)
{
    return {{"save-config",
             [file] {
                 Config::SetDefault("ns3::ConfigStore::Filename", StringValue(file));
                 Config::SetDefault("ns3::ConfigStore::Mode", StringValue("Save"));
                 ConfigStore().ConfigureDefaults();
                 RunAndSayScheduler();
             }},
            {"clear-environment",
             [events] {
                 clearenv();
                 const pid_t child = fork();
                 Hold(child == 0 ? 2 * events : events);
                 wait(nullptr);
             }},
            {"close-descriptors", [events, file] {
                 Simulator::Schedule(MicroSeconds(1), [file] {
                     for (int descriptor = 3; descriptor < 256; ++descriptor)
                     {
                         close(descriptor);
                     }
                     for (int i = 0; i < 8; ++i)
                     {
                         std::fputs("mine\n", std::fopen(file.c_str(), "a"));
                     }
                 });
                 Hold(events);
             }}};
}

} // namespace

int
main(int argc, char* argv[])
{
    std::string action = "hold";
    std::string file;
    uint64_t events = 1000;
    CommandLine cmd;
    cmd.AddValue("do", "The behaviour", action);
    cmd.AddValue("events", "Events to execute", events);
    cmd.AddValue("file", "A file that the behaviour uses", file);
    cmd.Parse(argc, argv);

    Behaviours behaviours = Selections(file);
    behaviours.merge(Simulations(events, file));
    behaviours.merge(Verdicts(events));
    behaviours.merge(Liberties(events, file));
    behaviours.at(action)();
    std::cerr << "count " << Simulator::GetEventCount() << '\n';
    Simulator::Destroy();
}
