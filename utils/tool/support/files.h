// SPDX-License-Identifier: GPL-2.0-only

#ifndef FAST_CALENDAR_FILES_H
#define FAST_CALENDAR_FILES_H

#include <filesystem>
#include <optional>
#include <string>

namespace ns3::fastcalendar
{

namespace fs = std::filesystem;

/// Throws std::runtime_error with the reason that errno gives.
[[noreturn]] void ThrowErrno(const std::string& what);

std::string ReadFile(const fs::path& path);
void WriteFile(const fs::path& path, const std::string& contents);

/// A private folder that goes away with this object.
class TemporaryFolder
{
  public:
    /// In TMPDIR.
    TemporaryFolder();
    explicit TemporaryFolder(const fs::path& parent);
    TemporaryFolder(const TemporaryFolder&) = delete;
    TemporaryFolder& operator=(const TemporaryFolder&) = delete;
    ~TemporaryFolder();

    const fs::path& Path() const
    {
        return m_path;
    }

  private:
    fs::path m_path;
};

/// A file that the user asked for, or standard output for "-". Making one checks that the path
/// can be written. An existing file stays as it is until the new one is complete.
class OutputFile
{
  public:
    explicit OutputFile(const std::string& path);

    /// A folder on the same file system, for making the file in.
    const fs::path& Staging() const;

    bool IsStandardOutput() const
    {
        return m_path == "-";
    }

    void Write(const std::string& contents) const;
    /// Puts a finished file from the staging folder in place.
    void Adopt(const fs::path& staged) const;

  private:
    bool IsStream() const;

    fs::path m_path;
    /// Made late, so that a program does not meet it among its own files.
    mutable std::optional<TemporaryFolder> m_staging;
};

} // namespace ns3::fastcalendar

#endif
