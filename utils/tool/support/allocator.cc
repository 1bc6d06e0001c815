// SPDX-License-Identifier: GPL-2.0-only

#include "allocator.h"

#include "probe-environment.h"

#include <boost/algorithm/string/predicate.hpp>

namespace ns3::fastcalendar
{

namespace
{

struct Known
{
    const char* package;
    std::vector<std::string> libraries;
};

/// Asks the dynamic linker, which only warns when it cannot preload. Empty if malloc stays libc's.
std::string
SourceOfMalloc(const std::string& library)
{
    const TemporaryFolder folder;
    Command command;
    command.arguments = {"/bin/sh", "-c", ":"};
    command.environment = {{"LD_PRELOAD", Preloadable(library, folder.Path())},
                           {"LD_BIND_NOW", "1"},
                           {"LD_DEBUG", "bindings"}};
    command.captureIn = folder.Path();
    const bool works = Execute(command).Succeeded();
    std::ifstream bindings(folder.Path() / "stderr");
    for (std::string line; works && std::getline(bindings, line);)
    {
        // binding file /bin/sh [0] to /usr/lib/libjemalloc.so.2 [0]: normal symbol `malloc'
        if (boost::contains(line, "file /bin/sh ") && boost::contains(line, "symbol `malloc'"))
        {
            const size_t start = line.find("] to ") + 5;
            const fs::path source = line.substr(start, line.rfind(" [0]:") - start);
            return boost::starts_with(source.filename().string(), "libc.so")
                       ? ""
                       : fs::canonical(source);
        }
    }
    return "";
}

} // namespace

std::string
FindAllocator(const std::string& nameOrPath)
{
    static const std::map<std::string, Known> known{
        {"mimalloc",
         {"libmimalloc-dev", {"libmimalloc.so.2", "libmimalloc.so.3", "libmimalloc.so"}}},
        {"tcmalloc", {"libtcmalloc-minimal4", {"libtcmalloc_minimal.so.4", "libtcmalloc.so.4"}}},
        {"jemalloc", {"libjemalloc2", {"libjemalloc.so.2"}}}};
    if (nameOrPath.empty())
    {
        return "";
    }
    const auto named = known.find(nameOrPath);
    if (named == known.end() && !fs::is_regular_file(nameOrPath))
    {
        throw std::runtime_error("--allocator needs mimalloc, tcmalloc, jemalloc or the path of a "
                                 "library, and there is no file '" +
                                 nameOrPath + "'");
    }
    for (const std::string& library : named != known.end()
                                          ? named->second.libraries
                                          : std::vector<std::string>{fs::absolute(nameOrPath)})
    {
        if (std::string source = SourceOfMalloc(library); !source.empty())
        {
            return source;
        }
    }
    throw std::runtime_error(named != known.end()
                                 ? nameOrPath +
                                       " is not installed (Debian: " + named->second.package + ")"
                                 : nameOrPath + " is not a library that replaces malloc");
}

} // namespace ns3::fastcalendar
