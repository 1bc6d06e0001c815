// SPDX-License-Identifier: GPL-2.0-only

#include "probe-environment.h"

namespace ns3::fastcalendar
{

namespace
{

fs::path
Helper(const char* name)
{
    fs::path path = fs::read_symlink("/proc/self/exe").parent_path().parent_path() /
                    "libexec/fast-calendar" / name;
    if (!fs::exists(path))
    {
        throw std::runtime_error("the installation is incomplete: " + path.string() +
                                 " is missing");
    }
    return path;
}

std::string
Both(const std::string& first, const std::string& second)
{
    return first + (first.empty() || second.empty() ? "" : ":") + second;
}

} // namespace

std::string
UsersVariable(const char* name)
{
    const char* value = std::getenv(name);
    return value != nullptr ? value : "";
}

std::string
Preloadable(const fs::path& library, const fs::path& folder)
{
    if (library.string().find_first_of(" :") == std::string::npos)
    {
        return library;
    }
    const fs::path link = folder / (std::to_string(fs::hash_value(library)) + ".so");
    fs::create_symlink(library, link);
    return link;
}

std::map<std::string, std::string>
ProbeEnvironment(const ProbedRun::Request& request, const fs::path& folder)
{
    std::map<std::string, std::string> environment = request.settings;
    if (const auto tunables = environment.find("GLIBC_TUNABLES"); tunables != environment.end())
    {
        tunables->second = Both(UsersVariable("GLIBC_TUNABLES"), tunables->second);
    }
    const std::string preloads =
        Both(Preloadable(Helper("loader.so"), folder), Preloadable(request.allocator, folder));
    environment.insert(
        {{"LD_PRELOAD", Both(preloads, UsersVariable("LD_PRELOAD"))},
         // AddressSanitizer otherwise refuses to start behind a preloaded library,
         // and its leak check fails in a process that is traced.
         {"ASAN_OPTIONS", Both(Both("verify_asan_link_order=0", UsersVariable("ASAN_OPTIONS")),
                               request.start != nullptr ? "detect_leaks=0" : "")},
         {setting::LIBRARY, Helper("probe.so")},
         {setting::FOLDER, folder},
         {setting::MODE, request.mode},
         {setting::SCHEDULER, request.scheduler},
         {setting::MUST_REPORT, request.start != nullptr ? "yes" : ""}});
    return environment;
}

} // namespace ns3::fastcalendar
