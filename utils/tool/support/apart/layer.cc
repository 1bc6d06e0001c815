// SPDX-License-Identifier: GPL-2.0-only

#include "layer.h"

namespace ns3::fastcalendar
{

bool
IsWithin(const std::string& path, const std::string& folder)
{
    return path.compare(0, folder.size(), folder) == 0 &&
           (path.size() == folder.size() || path[folder.size()] == '/');
}

std::string
Layer::PathOf(const std::string& place) const
{
    return IsWithin(place, m_root) ? place.substr(m_root.size()) : place;
}

bool
Layer::Covers(const std::string& path) const
{
    for (std::string_view rest = path; !rest.empty(); rest = rest.substr(0, rest.rfind('/')))
    {
        if (m_claims.count(rest) != 0)
        {
            return true;
        }
    }
    return false;
}

std::vector<std::string>
Layer::ClaimsIn(const std::string& folder) const
{
    std::vector<std::string> names;
    for (auto claim = m_claims.lower_bound(folder + "/");
         claim != m_claims.end() && IsWithin(*claim, folder); ++claim)
    {
        if (claim->rfind('/') == folder.size())
        {
            names.push_back(claim->substr(folder.size() + 1));
        }
    }
    return names;
}

void
Layer::Claim(const std::string& path)
{
    m_claims.insert(path);
}

void
Layer::Forget(const std::string& path)
{
    m_claims.erase(path);
}

} // namespace ns3::fastcalendar
