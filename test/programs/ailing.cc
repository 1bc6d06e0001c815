// SPDX-License-Identifier: GPL-2.0-only

// An ns-3 program with the ailment that --do names, for `profile` to find. It includes nothing of
// ours. Where it can, it sleeps in place of working.

#include "ns3/core-module.h"

#include <chrono>
#include <fcntl.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

using namespace ns3;

namespace
{

using Clock = std::chrono::steady_clock;

double
SecondsSince(Clock::time_point start)
{
    return std::chrono::duration<double>(Clock::now() - start).count();
}

/// A signal from a sampling profiler would cut this short.
void
Sleep(useconds_t microseconds)
{
    NS_ABORT_IF(usleep(microseconds) != 0);
}

void
Beacon(useconds_t cost)
{
    if (cost > 0)
    {
        Sleep(cost);
    }
    Simulator::Schedule(MilliSeconds(1), &Beacon, cost);
}

void
Expire()
{
}

void
RunFor(double seconds)
{
    Simulator::Stop(Seconds(seconds));
    Simulator::Run();
}

double g_inRoute = 0;

/// Three of its calls are slow, and none of the first.
void
Route(int call)
{
    const auto start = Clock::now();
    if (call % 300 == 299)
    {
        // This asks the queue something too, but does not end the event.
        NS_ABORT_IF(Simulator::IsFinished());
        Sleep(170000);
    }
    Simulator::Schedule(MilliSeconds(1), &Route, call + 1);
    g_inRoute += SecondsSince(start);
}

/// Prints the share of Route by its own clock. Neither of the other sleeps is in an event.
void
RareCalls()
{
    Sleep(200000);
    Simulator::ScheduleNow(&Route, 0);
    Simulator::ScheduleNow(&Beacon, 30);
    double running = 0;
    for (int part = 0; part < 2; ++part)
    {
        const auto start = Clock::now();
        RunFor(0.5);
        running += SecondsSince(start);
        Sleep(200000);
    }
    std::cout << g_inRoute / running << std::endl;
}

void Poll();

void
Retry()
{
    Sleep(200);
    Simulator::ScheduleNow(&Poll);
}

void
Poll()
{
    Simulator::Schedule(Seconds(1e-12), &Retry);
}

void
AwaitReply()
{
    std::array<int, 2> ends{};
    char byte = 0;
    NS_ABORT_IF(socketpair(AF_UNIX, SOCK_STREAM, 0, ends.data()) != 0);
    NS_ABORT_IF(read(ends[0], &byte, 1) != 1);
}

void
Dereference()
{
    std::abort();
}

void
ScanTable(unsigned entries)
{
    Sleep(entries * entries / 2);
    Simulator::Schedule(MilliSeconds(1), &ScanTable, entries + 1);
}

void
KeepPacket()
{
    static std::list<std::string> kept;
    kept.emplace_back(200000, 'x');
    Sleep(100);
    Simulator::Schedule(MilliSeconds(1), &KeepPacket);
}

void
ArmTimeouts()
{
    for (int i = 0; i < 2000; ++i)
    {
        Simulator::Schedule(Seconds(100), &Expire);
    }
    Simulator::Schedule(MilliSeconds(1), &ArmTimeouts);
}

void
SendPacket(int /* bytes */)
{
}

void
DropPacket(int /* bytes */)
{
}

struct Radio : SimpleRefCount<Radio>
{
    virtual ~Radio() = default;

    void Send(int /* bytes */)
    {
    }

    void Receive(int /* bytes */)
    {
    }

    void Hello()
    {
    }

    virtual void Wake()
    {
    }
};

struct OwnEvent : EventImpl
{
    void Notify() override
    {
    }
};

void
OneOfEachKind()
{
    const auto radio = Create<Radio>();
    Simulator::ScheduleNow(&SendPacket, 1);
    Simulator::ScheduleNow(&DropPacket, 1);
    Simulator::ScheduleNow(&Radio::Send, radio, 1);
    Simulator::ScheduleNow(&Radio::Receive, PeekPointer(radio), 1);
    Simulator::ScheduleNow(&Radio::Wake, radio);
    Simulator::ScheduleNow([] {});
    Simulator::ScheduleNow(Ptr<EventImpl>(Create<OwnEvent>()));
    Simulator::ScheduleNow(&Object::Dispose, Ptr<Object>(CreateObject<MapScheduler>()));
    Timer member(Timer::CANCEL_ON_DESTROY);
    member.SetFunction(&Radio::Hello, PeekPointer(radio));
    member.Schedule(Seconds(1));
    Timer free(Timer::CANCEL_ON_DESTROY);
    free.SetFunction(&Expire);
    free.Schedule(Seconds(1));
    RunFor(2);
}

/// Prints "ok" for each replication that ends well.
void
WarmUpAndFork()
{
    Simulator::ScheduleNow(&Beacon, 0);
    Simulator::Schedule(Seconds(100), &SendPacket, 1);
    RunFor(20);
    constexpr int REPLICATIONS = 8;
    for (int i = 1; i <= REPLICATIONS; ++i)
    {
        if (fork() == 0)
        {
            Simulator::Schedule(Seconds(0.5), &DropPacket, 1);
            RunFor(i);
            Simulator::Destroy();
            std::exit(0);
        }
    }
    for (int status = 0; wait(&status) > 0;)
    {
        std::cout << (status == 0 ? "ok " : "failed ") << std::flush;
    }
}

void
TakeEveryDescriptor()
{
    constexpr int DESCRIPTORS = 64;
    for (int descriptor = 3; descriptor < DESCRIPTORS; ++descriptor)
    {
        close(descriptor);
    }
    clearenv();
    for (int descriptor = 3; descriptor < DESCRIPTORS; ++descriptor)
    {
        NS_ABORT_IF(open("own.txt", O_WRONLY | O_CREAT | O_APPEND, 0600) != descriptor);
    }
    NS_ABORT_IF(write(3, "mine", 4) != 4);
}

/// Beside a beacon, and with a Simulator::Stop.
template <typename Function, typename... Arguments>
std::function<void()>
At(double start, double stop, Function function, Arguments... arguments)
{
    return [=] {
        Simulator::ScheduleNow(&Beacon, 0);
        Simulator::Schedule(Seconds(start), function, arguments...);
        RunFor(stop);
    };
}

} // namespace

int
main(int argc, char* argv[])
{
    std::string ailment;
    CommandLine cmd;
    cmd.AddValue("do", "The ailment", ailment);
    cmd.Parse(argc, argv);

    const std::map<std::string, std::function<void()>> ailments{
        {"rare-calls", RareCalls},
        {"zero-delay", At(2.5, 10, &Poll)},
        {"blocked", At(2.5, 10, &AwaitReply)},
        {"crash", At(2.5, 10, &Dereference)},
        {"slow", At(0, 1e6, &Beacon, 500)},
        {"no-stop",
         [] {
             Simulator::ScheduleNow(&Beacon, 500);
             Simulator::Run();
         }},
        {"growing-cost", At(0, 0.2, &ScanTable, 0)},
        {"leak", At(0, 0.3, &KeepPacket)},
        {"growing-queue", At(0, 0.25, &ArmTimeouts)},
        {"names", OneOfEachKind},
        {"minutes",
         [] {
             Time::SetResolution(Time::MIN);
             Simulator::Schedule(Minutes(90), &Expire);
             Simulator::Run();
         }},
        {"fork", WarmUpAndFork},
        {"descriptors", At(20, 60, &TakeEveryDescriptor)}};
    ailments.at(ailment)();
    Simulator::Destroy();
}
