// SPDX-License-Identifier: GPL-2.0-only

// Preloaded into every process that the tool starts. It does nothing in shells and other wrappers,
// and brings in the probe as soon as it finds the ns-3 that the probe was built for: at the start,
// after a dlopen, or at the latest when the program sets a scheduler or runs.

#include "../install.h"
#include "../protocol.h"

#include <cerrno>
#include <cstring>
#include <dlfcn.h>

namespace ns3::fastcalendar
{
namespace
{

/// Every ns-3 defines this, and the loader does not.
constexpr const char* SIMULATOR_DESTROY = "_ZN3ns39Simulator7DestroyEv";
constexpr const char* SIMULATOR_RUN = "_ZN3ns39Simulator3RunEv";
constexpr const char* SIMULATOR_SET_SCHEDULER =
    "_ZN3ns39Simulator12SetSchedulerENS_13ObjectFactoryE";

template <typename Function>
Function*
Find(void* library, const char* symbol)
{
    void* const address = dlsym(library, symbol);
    dlerror(); // Or the program would take our failure for its own.
    return reinterpret_cast<Function*>(address);
}

using Opener = void*(const char*, int);

Opener*
RealDlopen()
{
    return Find<Opener>(RTLD_NEXT, "dlopen");
}

/// Null if the program has not loaded it.
void*
OurCore()
{
    return RealDlopen()(FAST_CALENDAR_NS3_CORE, RTLD_LAZY | RTLD_NOLOAD);
}

[[noreturn]] void
GiveUpOnCore(const std::string& core)
{
    GiveUp(std::string(program_invocation_name) + " was built for another ns-3: it uses " + core +
           ", and this fast-calendar uses " FAST_CALENDAR_NS3_CORE
           ". Build fast-calendar against the program's ns-3");
}

/// Loads the probe if `library` or one that it needs is ns-3. Returns null otherwise.
const ProbeHooks*
LoadProbeFor(void* library)
{
    const std::string path = GetSetting(setting::LIBRARY);
    void* const destroy = Find<void>(library, SIMULATOR_DESTROY);
    if (destroy == nullptr || path.empty())
    {
        return nullptr;
    }
    if (OurCore() == nullptr)
    {
        Dl_info core{};
        dladdr(destroy, &core);
        GiveUpOnCore(core.dli_fname);
    }
    void* const probe = RealDlopen()(path.c_str(), RTLD_NOW);
    if (probe == nullptr)
    {
        GiveUp(std::string("cannot load the probe: ") + dlerror());
    }
    return Find<const ProbeHooks>(probe, "FAST_CALENDAR_PROBE_HOOKS");
}

__attribute__((constructor)) void
LoadProbeAtStart()
{
    LoadProbeFor(RTLD_DEFAULT);
}

__attribute__((noinline)) void*
OpenAndLoadProbe(const char* path, int flags)
{
    void* const library = RealDlopen()(path, flags);
    if (library != nullptr)
    {
        LoadProbeFor(library);
    }
    return library;
}

/// Where the program would have found ns-3 without us. A library that it opened need not be global.
void*
ScopeOfNs3()
{
    if (Find<void>(RTLD_NEXT, SIMULATOR_RUN) != nullptr)
    {
        return RTLD_NEXT;
    }
    void* const core = OurCore();
    if (core == nullptr)
    {
        GiveUpOnCore("a core that it opened itself");
    }
    return core;
}

} // namespace

// These three take the place of the functions that their symbols name.
void* Dlopen(const char* name, int flags) asm("dlopen");
void SimulatorRun() asm("_ZN3ns39Simulator3RunEv");
/// The ABI passes a class with a destructor by its address.
void SimulatorSetScheduler(const ObjectFactory& factory) asm(
    "_ZN3ns39Simulator12SetSchedulerENS_13ObjectFactoryE");

void*
Dlopen(const char* name, int flags)
{
    // Python and its like give a path. Any other name is resolved for the library that calls, which
    // dlopen tells from its return address: so this must compile to a jump, which -O2 sees to.
    const bool isPath =
        name != nullptr && std::strchr(name, '/') != nullptr && std::strchr(name, '$') == nullptr;
    return (isPath ? OpenAndLoadProbe : RealDlopen())(name, flags);
}

void
SimulatorRun()
{
    void* const scope = ScopeOfNs3();
    if (const ProbeHooks* probe = LoadProbeFor(scope))
    {
        probe->beforeRun();
    }
    Find<void()>(scope, SIMULATOR_RUN)();
}

void
SimulatorSetScheduler(const ObjectFactory& factory)
{
    void* const scope = ScopeOfNs3();
    const ProbeHooks* probe = LoadProbeFor(scope);
    if (probe == nullptr || !probe->standsInFor(factory))
    {
        Find<void(const ObjectFactory&)>(scope, SIMULATOR_SET_SCHEDULER)(factory);
    }
}

} // namespace ns3::fastcalendar
