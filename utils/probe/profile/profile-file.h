// SPDX-License-Identifier: GPL-2.0-only

#ifndef FAST_CALENDAR_PROFILE_FILE_H
#define FAST_CALENDAR_PROFILE_FILE_H

#include "profile-data.h"

#include <string>
#include <vector>

namespace ns3::fastcalendar
{

/// Keeps a Profile at one address: in private memory until it is published, and then in a file.
/// So a process that runs no event takes no disk. No descriptor stays open.
class ProfileFile
{
  public:
    ProfileFile();

    Profile& Get() const
    {
        return *m_profile;
    }

    /// If the file cannot be made, the program goes on and the tool finds no profile.
    void Publish();
    /// Returns false if there is no room for another type.
    bool MakeRoomForType();

    /// A child goes on from a private copy. The parent makes it, as it would not keep still.
    void BeforeFork();
    void InChild();

  private:
    size_t BytesInUse() const;

    Profile* m_profile;
    std::string m_path; ///< Empty until it is published.
    std::vector<char> m_copy;
};

} // namespace ns3::fastcalendar

#endif
