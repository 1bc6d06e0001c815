// SPDX-License-Identifier: GPL-2.0-only

// Preloaded into every process that the tool starts. It does nothing in shells and other wrappers,
// and brings in the probe where it finds the ns-3 that the probe was built for.

#include "../protocol.h"

#include <cerrno>
#include <dlfcn.h>

namespace ns3::fastcalendar
{
namespace
{

constexpr const char* SIMULATOR_RUN = "_ZN3ns39Simulator3RunEv";

__attribute__((constructor)) void
LoadProbe()
{
    const std::string probe = GetSetting(setting::LIBRARY);
    void* const run = dlsym(RTLD_DEFAULT, SIMULATOR_RUN);
    if (run == nullptr || probe.empty())
    {
        return;
    }
    if (dlopen(FAST_CALENDAR_NS3_CORE, RTLD_LAZY | RTLD_NOLOAD) == nullptr)
    {
        Dl_info core{};
        dladdr(run, &core);
        GiveUp(std::string(program_invocation_name) + " was built for another ns-3: it uses " +
               core.dli_fname +
               ", and this fast-calendar uses " FAST_CALENDAR_NS3_CORE
               ". Build fast-calendar against the program's ns-3");
    }
    if (dlopen(probe.c_str(), RTLD_NOW) == nullptr)
    {
        GiveUp(std::string("cannot load the probe: ") + dlerror());
    }
}

} // namespace
} // namespace ns3::fastcalendar
