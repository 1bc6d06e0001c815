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

std::string
UsersVariable(const char* name)
{
    const char* value = std::getenv(name);
    return value != nullptr ? value : "";
}

} // namespace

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
    const bool captured = request.start != nullptr;
    std::map<std::string, std::string> settings = request.settings;
    settings.insert({{setting::LIBRARY, Helper("probe.so")},
                     {setting::MODE, request.mode},
                     {setting::SCHEDULER, request.scheduler},
                     {setting::MUST_REPORT, captured ? "yes" : ""}});
    std::string all = std::string(setting::FOLDER) + setting::SEPARATOR + folder.string();
    for (const auto& [name, value] : settings)
    {
        all.append(setting::SEPARATOR + name).append(setting::SEPARATOR + value);
    }
    const std::string preloads =
        Both(Preloadable(Helper("loader.so"), folder), Preloadable(request.allocator, folder));
    // AddressSanitizer otherwise refuses to start behind a preloaded library, and its leak check
    // fails in a process that is traced.
    const std::string sanitizer =
        Both(Both("verify_asan_link_order=0", UsersVariable("ASAN_OPTIONS")),
             captured ? "detect_leaks=0" : "");
    std::map<std::string, std::string> environment{
        {setting::VARIABLE, all},
        {"LD_PRELOAD", Both(preloads, UsersVariable("LD_PRELOAD"))},
        {"ASAN_OPTIONS", sanitizer}};
    if (!request.tunables.empty())
    {
        environment["GLIBC_TUNABLES"] = Both(UsersVariable("GLIBC_TUNABLES"), request.tunables);
    }
    return environment;
}

} // namespace ns3::fastcalendar
