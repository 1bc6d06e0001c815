// SPDX-License-Identifier: GPL-2.0-only

#include "provenance.h"

#include "executables.h"
#include "schedulers.h"

#include "ns3/fast-calendar-scheduler.h"

#include <boost/algorithm/string/predicate.hpp>
#include <dlfcn.h>
#include <fmt/chrono.h>
#include <fstream>
#include <nlohmann/json.hpp>
#include <regex>
#include <sys/stat.h>
#include <sys/utsname.h>

namespace ns3::fastcalendar
{

namespace
{

using Json = nlohmann::ordered_json;

/// Few builds have ns3::Version, but each has it in its name: libns3.43-core-default.so, or
/// Debian's libns3-core.so.37. A release build has no profile there.
Json
Ns3()
{
    Dl_info info{};
    dladdr(dlsym(RTLD_DEFAULT, "_ZN3ns39Simulator7DestroyEv"), &info);
    const fs::path core = fs::weakly_canonical(info.dli_fname != nullptr ? info.dli_fname : "");
    const std::string name = core.filename();
    std::smatch parts;
    const bool known =
        std::regex_match(name, parts, std::regex(R"(libns(3.*)-core(?:-(\w+))?\.so(\..*)?)"));
    return {{"version", !known            ? "unknown"
                        : parts[1] == "3" ? "3" + parts[3].str()
                                          : parts[1].str()},
            {"profile", !known             ? "unknown"
                        : parts[2].matched ? parts[2].str()
                                           : "release"},
            {"logging", Ns3HasLogging()},
            {"core", core},
            {"xxh128", HashOf(core)}};
}

std::string
Processor()
{
    std::ifstream processors("/proc/cpuinfo");
    for (std::string line; std::getline(processors, line);)
    {
        if (boost::starts_with(line, "model name") && boost::contains(line, ": "))
        {
            return line.substr(line.find(": ") + 2);
        }
    }
    utsname system{};
    uname(&system);
    return system.machine;
}

} // namespace

Json
Provenance(const std::map<fs::path, int64_t>& programs)
{
    Json json{{"version", FastCalendarScheduler::GetVersion()},
              {"ns3", Ns3()},
              {"date", fmt::format("{:%Y-%m-%dT%H:%M:%SZ}", fmt::gmtime(std::time(nullptr)))},
              {"processor", Processor()},
              {"programs", Json::array()}};
    for (const auto& [path, time] : programs)
    {
        // One that was built again during a long job is no longer the one that ran.
        struct stat file = {};
        const bool same = stat(path.c_str(), &file) == 0 && file.st_mtime == time;
        json["programs"].push_back(
            {{"path", path}, {"xxh128", same ? Json(HashOf(path)) : Json()}});
    }
    return json;
}

} // namespace ns3::fastcalendar
