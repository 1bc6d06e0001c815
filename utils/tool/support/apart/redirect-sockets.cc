// SPDX-License-Identifier: GPL-2.0-only

// The Redirector's part for sockets. What a run sends to a server outside it cannot be kept apart.

#include "redirector.h"

#include <algorithm>
#include <cstring>
#include <fcntl.h>
#include <netinet/in.h>
#include <sys/un.h>

namespace ns3::fastcalendar
{
namespace
{

constexpr uint16_t DNS_PORT = 53;
constexpr const char* OUTSIDE = "it leads to another program";

/// The C library itself calls on these, to look up users and hosts or to log.
bool
IsSystemService(const std::string& path)
{
    const std::array folders{"/run/nscd", "/var/run/nscd", "/run/systemd", "/var/lib/sss",
                             "/dev/log"};
    return std::any_of(folders.begin(), folders.end(),
                       [&path](const char* folder) { return IsWithin(path, folder); });
}

template <typename Address>
Address
AddressIn(const std::string& bytes)
{
    Address address{};
    std::memcpy(&address, bytes.data(), std::min(bytes.size(), sizeof(address)));
    return address;
}

} // namespace

void
Redirector::UseSocket(SystemCall& call, bool binds)
{
    const auto length = static_cast<socklen_t>(call.Argument(2));
    const std::string given =
        call.Read(call.Argument(1), std::min<size_t>(length, sizeof(sockaddr_un)));
    const auto address = AddressIn<sockaddr_un>(given);
    if (address.sun_family == AF_INET || address.sun_family == AF_INET6)
    {
        // Both families keep the port in this place. Which one the kernel picks is not seen, so a
        // run that has bound any is taken to be talking to itself.
        const uint16_t port = ntohs(AddressIn<sockaddr_in>(given).sin_port);
        m_hasPort = m_hasPort || binds;
        if (!m_hasPort && port != DNS_PORT && port != 0)
        {
            m_subject = "a connection to port " + std::to_string(port);
            throw std::runtime_error(OUTSIDE);
        }
    }
    if (address.sun_family != AF_UNIX || address.sun_path[0] == '\0')
    {
        return;
    }
    const std::string text(address.sun_path, strnlen(address.sun_path, sizeof(address.sun_path)));
    const Name name = Resolve(call, AT_FDCWD, FileCall::NONE, text, !binds);
    const std::string& path = name.resolved.path;
    if (std::error_code missing; !binds && !m_view.IsClaimed(path) && !IsSystemService(path) &&
                                 fs::is_socket(m_view.PlaceOf(path), missing))
    {
        throw std::runtime_error(OUTSIDE);
    }
    if (binds ? !Change(call, name) || !m_view.IsApart() : !name.resolved.diverted)
    {
        return;
    }
    const std::string place = m_view.PlaceOf(path);
    if (place.size() >= sizeof(address.sun_path))
    {
        throw std::runtime_error("the name of its copy is too long for a socket");
    }
    call.SetArgument(1, given.substr(0, offsetof(sockaddr_un, sun_path)) + place);
    call.SetArgument(2, offsetof(sockaddr_un, sun_path) + place.size() + 1);
}

} // namespace ns3::fastcalendar
