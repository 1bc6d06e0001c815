// SPDX-License-Identifier: GPL-2.0-only

#include "profile-file.h"

#include "../evidence-file.h"
#include "../protocol.h"
#include "../trace/trace.h"

#include <cstring>
#include <fcntl.h>
#include <sys/mman.h>

namespace ns3::fastcalendar
{
namespace
{

/// With no file, the memory is private and zero.
Profile*
Map(Profile* at, int file)
{
    const int flags =
        (file >= 0 ? MAP_SHARED : MAP_PRIVATE | MAP_ANONYMOUS) | (at != nullptr ? MAP_FIXED : 0);
    void* const address = mmap(at, sizeof(Profile), PROT_READ | PROT_WRITE, flags, file, 0);
    if (address == MAP_FAILED)
    {
        GiveUp(std::string("cannot map the profile: ") + std::strerror(errno));
    }
    return static_cast<Profile*>(address);
}

} // namespace

ProfileFile::ProfileFile()
    : m_profile(Map(nullptr, -1))
{
}

void
ProfileFile::Publish()
{
    const std::string path = GetSetting(setting::FOLDER) + "/" + OwnFileStem() + PROFILE_SUFFIX;
    const size_t bytes = BytesInUse();
    const int file = open(path.c_str(), O_RDWR | O_CREAT | O_EXCL | O_CLOEXEC, S_IRUSR | S_IWUSR);
    if (file < 0)
    {
        return;
    }
    if (FitsInAFile(bytes) && write(file, m_profile, bytes) == static_cast<ssize_t>(bytes))
    {
        Map(m_profile, file);
        m_path = path;
    }
    else
    {
        unlink(path.c_str());
    }
    close(file);
}

bool
ProfileFile::MakeRoomForType()
{
    if (m_path.empty() || m_profile->types.IsFull())
    {
        return !m_profile->types.IsFull();
    }
    // Reserving the space turns a full disk into a refusal here, and not a SIGBUS later.
    const size_t bytes = BytesInUse() + sizeof(EventTypeProfile);
    const int file = FitsInAFile(bytes) ? open(m_path.c_str(), O_RDWR | O_CLOEXEC) : -1;
    if (file < 0)
    {
        return false;
    }
    const bool reserved = posix_fallocate(file, 0, static_cast<off_t>(bytes)) == 0;
    close(file);
    return reserved;
}

void
ProfileFile::BeforeFork()
{
    const char* const bytes = reinterpret_cast<const char*>(m_profile);
    m_copy.assign(bytes, bytes + BytesInUse());
}

void
ProfileFile::InChild()
{
    std::memcpy(Map(m_profile, -1), m_copy.data(), m_copy.size());
    m_path.clear();
}

size_t
ProfileFile::BytesInUse() const
{
    return offsetof(Profile, types.items) + m_profile->types.count * sizeof(EventTypeProfile);
}

} // namespace ns3::fastcalendar
