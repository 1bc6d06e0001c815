// SPDX-License-Identifier: GPL-2.0-only

#include "findings-file.h"

#include "protocol.h"

#include <cstring>
#include <fcntl.h>
#include <filesystem>
#include <pthread.h>
#include <sys/mman.h>

namespace ns3::fastcalendar
{
namespace
{

struct FindingsFile
{
    Findings* findings = nullptr;
    std::string stem;

    /// Maps a new file, at the old one's address if there is one.
    void Open()
    {
        std::string path = GetSetting(setting::FOLDER) + "/XXXXXX" + EVIDENCE_SUFFIX;
        const size_t bytes =
            GetSetting(setting::MODE) == mode::PROFILE ? sizeof(Findings) : sizeof(Evidence);
        const int file = mkstemps(path.data(), static_cast<int>(std::strlen(EVIDENCE_SUFFIX)));
        // Reserving the space turns a full disk into an error here, and not a SIGBUS later.
        const int error = file < 0 ? errno : posix_fallocate(file, 0, static_cast<off_t>(bytes));
        const int flags = findings != nullptr ? MAP_SHARED | MAP_FIXED : MAP_SHARED;
        void* const address =
            error != 0 ? MAP_FAILED
                       : mmap(findings, sizeof(Findings), PROT_READ | PROT_WRITE, flags, file, 0);
        if (address == MAP_FAILED)
        {
            GiveUp("cannot write " + path + ": " + std::strerror(error != 0 ? error : errno));
        }
        close(file);
        findings = static_cast<Findings*>(address);
        stem = std::filesystem::path(path).stem();
    }
};

FindingsFile& File();

void
ReopenInChild()
{
    const Evidence parent = File().findings->evidence;
    File().Open();
    Evidence& child = File().findings->evidence;
    child.scheduler = parent.scheduler;
    child.stepsPerSecond = parent.stepsPerSecond;
}

FindingsFile&
File()
{
    // Never destroyed: a program may simulate from a static destructor.
    static FindingsFile* const file = [] {
        auto* made = new FindingsFile;
        made->Open();
        pthread_atfork(nullptr, nullptr, ReopenInChild);
        return made;
    }();
    return *file;
}

} // namespace

Findings&
OwnFindings()
{
    return *File().findings;
}

std::string
OwnFileStem()
{
    return File().stem;
}

} // namespace ns3::fastcalendar
