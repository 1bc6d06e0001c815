// SPDX-License-Identifier: GPL-2.0-only

#ifndef FAST_CALENDAR_LAYER_H
#define FAST_CALENDAR_LAYER_H

#include "../files.h"

#include <set>
#include <vector>

namespace ns3::fastcalendar
{

/// A private folder that stands in for some of the user's paths. For a path that it has claimed,
/// and for all below it, the folder has the truth: what is missing there does not exist.
/// Paths are absolute, with no links, dots or closing slash.
class Layer
{
  public:
    bool IsEmpty() const
    {
        return m_claims.empty();
    }

    /// Where this layer would keep the path.
    std::string PlaceOf(const std::string& path) const
    {
        return m_root + path;
    }

    /// The reverse. Any other path comes back as it is.
    std::string PathOf(const std::string& place) const;

    bool Covers(const std::string& path) const;
    /// The names in a folder that are claimed.
    std::vector<std::string> ClaimsIn(const std::string& folder) const;

    /// The caller has put the file at its place, if there is one.
    void Claim(const std::string& path);
    void Forget(const std::string& path);

  private:
    TemporaryFolder m_folder;
    std::string m_root = fs::canonical(m_folder.Path());
    std::set<std::string, std::less<>> m_claims;
};

/// True for the folder itself too.
bool IsWithin(const std::string& path, const std::string& folder);

} // namespace ns3::fastcalendar

#endif
