// SPDX-License-Identifier: GPL-2.0-only

// An allocator for --allocator, so that the tests need none from the system.

#include <cstddef>
#include <dlfcn.h>

extern "C" void*
malloc(size_t bytes) noexcept
{
    static void* (*next)(size_t) = nullptr;
    if (next == nullptr)
    {
        next = reinterpret_cast<decltype(next)>(dlsym(RTLD_NEXT, "malloc"));
    }
    return next(bytes);
}
