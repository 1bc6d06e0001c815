// SPDX-License-Identifier: GPL-2.0-only

#include "callee.h"

#include "ns3/make-event.h"
#include "ns3/ptr.h"

#include <boost/algorithm/string/predicate.hpp>
#include <dlfcn.h>
#include <filesystem>
#include <functional>
#include <link.h>
#include <sys/stat.h>

namespace ns3::fastcalendar
{
namespace
{

using boost::algorithm::contains;
using boost::algorithm::starts_with;

/// Only libstdc++'s std::function and std::bind are read.
#ifdef __GLIBCXX__
constexpr bool KNOWN_LIBRARY = true;
#else
constexpr bool KNOWN_LIBRARY = false;
#endif

struct Example
{
    void Call()
    {
    }
};

} // namespace

CalleeFinder::Layout
CalleeFinder::LayoutOfEvent(const char* mangled)
{
    constexpr std::string_view MAKER = "ZN3ns39MakeEvent";
    if (!starts_with(mangled, MAKER))
    {
        return Layout::UNKNOWN;
    }
    if (contains(mangled, "EventImplFunctional"))
    {
        const Layout layout = LayoutOfCallable(mangled + MAKER.size() + 1);
        return layout == Layout::FIRST_OF_MEMBER ? Layout::FIRST : layout;
    }
    if (contains(mangled, "EventMemberImpl"))
    {
        // We are compiled with the program's own ns-3, so an event of ours shows its layout.
        Example example;
        const Ptr<EventImpl> event(MakeEvent(&Example::Call, &example), false);
        if (WordAt(MembersOf(*event)) == reinterpret_cast<uintptr_t>(&example))
        {
            return Layout::AFTER_OBJECT;
        }
        return KNOWN_LIBRARY ? Layout::ON_HEAP : Layout::UNKNOWN;
    }
    return contains(mangled, "EventFunctionImpl") ? Layout::FIRST : Layout::UNKNOWN;
}

CalleeFinder::Layout
CalleeFinder::LayoutOfCallable(const char* mangled)
{
    // The starts of mangled names: PF is a pointer to a function, and M one to a member.
    static constexpr std::array<std::pair<const char*, Layout>, 6> LAYOUTS{
        {{"PF", Layout::FIRST},
         {"St5_BindIFPF", Layout::FIRST},
         {"St5_BindIFM", Layout::FIRST_OF_MEMBER},
         {"St11_Bind_frontIM", Layout::FIRST_OF_MEMBER},
         {"St8functionI", Layout::STD_FUNCTION},
         {"St5_BindIFSt8functionI", Layout::STD_FUNCTION}}};
    for (const auto& [start, layout] : LAYOUTS)
    {
        if (starts_with(mangled, start))
        {
            return layout;
        }
    }
    return Layout::UNKNOWN;
}

Callee
CalleeFinder::InsideStdFunction(const char* function)
{
    // The signature has no part in this call.
    const std::type_info& type =
        reinterpret_cast<const std::function<void()>*>(function)->target_type();
    const Layout layout = m_layouts.Get(reinterpret_cast<uintptr_t>(&type), 1, [&type] {
        const Layout inner = LayoutOfCallable(type.name());
        // A bound free function may lie in place or on the heap, and its type does not say which.
        return inner == Layout::FIRST && !starts_with(type.name(), "PF") ? Layout::UNKNOWN : inner;
    });
    if (layout == Layout::FIRST_OF_MEMBER)
    {
        return {&type, WordBehind(function)};
    }
    return {&type, layout == Layout::FIRST ? WordAt(function) : 0};
}

EventIdentity
Identify(const Callee& callee)
{
    EventIdentity identity{};
    std::string_view(callee.type->name()).copy(identity.type.data(), identity.type.size() - 1);
    // For a virtual function, the C++ ABI stores its offset in the vtable, plus one on some
    // machines.
    const bool isVirtual = callee.function < LOWEST_ADDRESS;
    // NOLINTNEXTLINE(performance-no-int-to-ptr)
    const void* const code = reinterpret_cast<const void*>(callee.function);
    Dl_info info{};
    link_map* library = nullptr;
    if (callee.function == 0 || dladdr1(isVirtual ? callee.type : code, &info,
                                        reinterpret_cast<void**>(&library), RTLD_DL_LINKMAP) == 0)
    {
        return identity;
    }
    std::error_code error;
    const std::string file = std::filesystem::canonical(
        *library->l_name != '\0' ? library->l_name : "/proc/self/exe", error);
    if (struct stat status = {}; stat(file.c_str(), &status) == 0)
    {
        identity.kind = isVirtual ? EventIdentity::VIRTUAL : EventIdentity::FUNCTION;
        identity.place =
            isVirtual ? callee.function / sizeof(void*) : callee.function - library->l_addr;
        identity.fileTime = status.st_mtime;
        file.copy(identity.file.data(), identity.file.size() - 1);
    }
    return identity;
}

} // namespace ns3::fastcalendar
