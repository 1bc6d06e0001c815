// SPDX-License-Identifier: GPL-2.0-only

#include "executables.h"

#include <boost/interprocess/file_mapping.hpp>
#include <boost/interprocess/mapped_region.hpp>
#include <cstring>
#include <fmt/format.h>

#define XXH_INLINE_ALL
#include <xxhash.h>

namespace ns3::fastcalendar
{

namespace
{

namespace ipc = boost::interprocess;

/// Empty if the file is, or cannot be read.
ipc::mapped_region
Map(const fs::path& file)
{
    try
    {
        return fs::is_regular_file(file)
                   ? ipc::mapped_region(ipc::file_mapping(file.c_str(), ipc::read_only),
                                        ipc::read_only)
                   : ipc::mapped_region();
    }
    catch (const std::exception&)
    {
        return {};
    }
}

bool
IsCompiledWith(const fs::path& file, std::string_view text)
{
    const ipc::mapped_region bytes = Map(file);
    const std::string_view magic = "\177ELF";
    return bytes.get_size() > magic.size() &&
           std::memcmp(bytes.get_address(), magic.data(), magic.size()) == 0 &&
           memmem(bytes.get_address(), bytes.get_size(), text.data(), text.size()) != nullptr;
}

} // namespace

bool
IsCompiled(const fs::path& file)
{
    return IsCompiledWith(file, "");
}

bool
HasNs3BuiltIn(const fs::path& program)
{
    return IsCompiledWith(program, "ns3::DefaultSimulatorImpl");
}

bool
LinksNs3(const fs::path& program)
{
    return IsCompiledWith(program, "libns3");
}

std::string
HashOf(const fs::path& file)
{
    const ipc::mapped_region bytes = Map(file);
    if (bytes.get_address() == nullptr)
    {
        return "";
    }
    const XXH128_hash_t hash = XXH3_128bits(bytes.get_address(), bytes.get_size());
    return fmt::format("{:016x}{:016x}", hash.high64, hash.low64);
}

} // namespace ns3::fastcalendar
