// SPDX-License-Identifier: GPL-2.0-only

#include "files.h"

#include <cstring>
#include <fstream>
#include <iostream>
#include <sstream>
#include <unistd.h>

namespace ns3::fastcalendar
{
namespace
{

/// Unlike temp_directory_path, this leaves a missing folder to an error that names it.
fs::path
TemporaryFiles()
{
    const char* folder = std::getenv("TMPDIR");
    return folder != nullptr && *folder != '\0' ? folder : "/tmp";
}

/// Follows links, so that replacing the file keeps them.
fs::path
CheckedTarget(const std::string& path)
{
    if (path == "-" || path == "/dev/stdout")
    {
        return "-";
    }
    if (path.empty() || path.back() == '/' || fs::is_directory(path))
    {
        throw std::runtime_error("cannot write '" + path + "': that is not the name of a file");
    }
    fs::path target =
        fs::is_other(path) ? fs::path(path) : fs::weakly_canonical(fs::absolute(path));
    const bool writable = (!fs::exists(target) || access(target.c_str(), W_OK) == 0) &&
                          (fs::is_other(target) || access(target.parent_path().c_str(), W_OK) == 0);
    if (!writable)
    {
        ThrowErrno("cannot write " + path);
    }
    return target;
}

} // namespace

void
ThrowErrno(const std::string& what)
{
    throw std::runtime_error(what + ": " + std::strerror(errno));
}

std::string
ReadFile(const fs::path& path)
{
    std::ostringstream contents;
    contents << std::ifstream(path, std::ios::binary).rdbuf();
    return contents.str();
}

void
WriteFile(const fs::path& path, const std::string& contents)
{
    if (std::ofstream file(path, std::ios::binary); !(file << contents << std::flush))
    {
        ThrowErrno("cannot write " + path.string());
    }
}

TemporaryFolder::TemporaryFolder()
    : TemporaryFolder(TemporaryFiles())
{
}

TemporaryFolder::TemporaryFolder(const fs::path& parent)
{
    std::string name = fs::absolute(parent) / ".fast-calendar-XXXXXX";
    if (mkdtemp(name.data()) == nullptr)
    {
        ThrowErrno("cannot write in " + parent.string());
    }
    m_path = name;
}

TemporaryFolder::~TemporaryFolder()
{
    std::error_code ignored;
    fs::remove_all(m_path, ignored);
}

OutputFile::OutputFile(const std::string& path)
    : m_path(CheckedTarget(path))
{
    // A disk that is full already should not cost the user a whole run.
    if (!(std::ofstream(Staging() / "room") << "room" << std::flush))
    {
        ThrowErrno("cannot write " + path);
    }
    m_staging.reset();
}

const fs::path&
OutputFile::Staging() const
{
    if (!m_staging)
    {
        m_staging.emplace(IsStream() ? TemporaryFiles() : m_path.parent_path());
    }
    return m_staging->Path();
}

bool
OutputFile::IsStream() const
{
    return IsStandardOutput() || fs::is_other(m_path);
}

void
OutputFile::Write(const std::string& contents) const
{
    const fs::path staged = Staging() / "contents";
    if (!(std::ofstream(staged, std::ios::binary) << contents << std::flush))
    {
        ThrowErrno("cannot write " + m_path.string());
    }
    Adopt(staged);
}

void
OutputFile::Adopt(const fs::path& staged) const
{
    if (IsStream())
    {
        std::ofstream device;
        if (!IsStandardOutput())
        {
            device.open(m_path, std::ios::binary);
        }
        std::ostream& stream = IsStandardOutput() ? std::cout : device;
        if (!(stream << std::ifstream(staged, std::ios::binary).rdbuf() << std::flush))
        {
            ThrowErrno("cannot write " + m_path.string());
        }
        return;
    }
    if (fs::exists(m_path))
    {
        fs::permissions(staged, fs::status(m_path).permissions());
    }
    fs::rename(staged, m_path);
}

} // namespace ns3::fastcalendar
