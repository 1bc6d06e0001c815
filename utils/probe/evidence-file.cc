// SPDX-License-Identifier: GPL-2.0-only

#include "evidence-file.h"

#include "protocol.h"

#include <chrono>
#include <cstring>
#include <fcntl.h>
#include <iterator>
#include <pthread.h>
#include <sys/mman.h>
#include <sys/resource.h>
#include <sys/stat.h>

namespace ns3::fastcalendar
{
namespace
{

struct Process
{
    Evidence* evidence = nullptr;
    std::string stem;
    std::string arguments;
    std::mutex mutex;
};

/// Never destroyed: a program may simulate from a static destructor.
Process&
Self()
{
    static auto* const process = new Process;
    return *process;
}

Identity
Identify()
{
    Identity identity{};
    auto& path = identity.executable.characters;
    if (struct stat file = {}; readlink("/proc/self/exe", path.data(), path.size() - 1) > 0 &&
                               stat("/proc/self/exe", &file) == 0)
    {
        identity.executableTime = file.st_mtime;
    }
    for (const auto& [rank, ranks] : MPI_VARIABLES)
    {
        if (std::getenv(rank) != nullptr && std::getenv(ranks) != nullptr)
        {
            identity.rank = std::atoi(std::getenv(rank));
            identity.ranks = std::atoi(std::getenv(ranks));
        }
    }
    return identity;
}

void
Open(Identity identity)
{
    Process& self = Self();
    identity.pid = getpid();
    identity.launched =
        std::chrono::nanoseconds(std::chrono::steady_clock::now().time_since_epoch()).count();
    self.stem = std::to_string(identity.pid) + "-" + std::to_string(identity.launched);
    self.evidence = static_cast<Evidence*>(
        MapOwnFile(EVIDENCE_SUFFIX, sizeof(Evidence) + self.arguments.size(), self.evidence));
    self.arguments.copy(reinterpret_cast<char*>(self.evidence + 1), self.arguments.size());
    self.evidence->identity = identity;
}

void
ReopenInChild()
{
    Evidence& evidence = *Self().evidence;
    Identity identity = evidence.identity;
    identity.forked = true;
    const auto scheduler = evidence.scheduler;
    const double stepsPerSecond = evidence.stepsPerSecond;
    Open(identity);
    evidence.scheduler = scheduler;
    evidence.stepsPerSecond = stepsPerSecond;
    Self().mutex.unlock();
}

void
NoteExit(int status, void*)
{
    // A child of vfork shares this memory, but is another process.
    if (Evidence& evidence = *Self().evidence; evidence.identity.pid == getpid())
    {
        evidence.exitStatus = status & 0xFF;
        evidence.exited = true;
    }
}

/// Reserving the space turns a full disk into an error here, and not a SIGBUS later.
int
Reserve(int file, size_t bytes)
{
    rlimit limit{};
    getrlimit(RLIMIT_FSIZE, &limit);
    return bytes > limit.rlim_cur ? EFBIG : posix_fallocate(file, 0, static_cast<off_t>(bytes));
}

} // namespace

Evidence&
OwnEvidence()
{
    static const bool opened [[maybe_unused]] = [] {
        std::ifstream arguments("/proc/self/cmdline", std::ios::binary);
        Self().arguments.assign(std::istreambuf_iterator<char>(arguments), {});
        Open(Identify());
        pthread_atfork([] { Self().mutex.lock(); }, [] { Self().mutex.unlock(); }, ReopenInChild);
        return on_exit(NoteExit, nullptr) == 0;
    }();
    return *Self().evidence;
}

std::mutex&
EvidenceMutex()
{
    return Self().mutex;
}

std::string
OwnFileStem()
{
    return Self().stem;
}

const std::string&
OwnArguments()
{
    return Self().arguments;
}

void*
MapOwnFile(const char* suffix, size_t bytes, void* address)
{
    const int programsError = errno;
    const std::string path = GetSetting(setting::FOLDER) + "/" + OwnFileStem() + suffix;
    const int file = open(path.c_str(), O_RDWR | O_CREAT | O_EXCL | O_CLOEXEC, S_IRUSR | S_IWUSR);
    const int error = file < 0 ? errno : Reserve(file, bytes);
    const int fixed = address != nullptr ? MAP_FIXED : 0;
    const int access = PROT_READ | PROT_WRITE;
    void* memory =
        error != 0 ? MAP_FAILED : mmap(address, bytes, access, MAP_SHARED | fixed, file, 0);
    const std::string problem =
        "cannot write " + path + ": " + std::strerror(error != 0 ? error : errno);
    close(file);
    // The disk is full, or the tool has ended and taken its folder away.
    if (memory == MAP_FAILED && GetSetting(setting::MUST_REPORT).empty())
    {
        memory = mmap(address, bytes, access, MAP_PRIVATE | MAP_ANONYMOUS | fixed, -1, 0);
    }
    if (memory == MAP_FAILED)
    {
        GiveUp(problem);
    }
    errno = programsError;
    return memory;
}

} // namespace ns3::fastcalendar
