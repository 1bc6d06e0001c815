// SPDX-License-Identifier: GPL-2.0-only

// Starts without ns-3, as Python does. Usage: late-host LIBRARY [ARGUMENT...] runs its main.

#include <cstdio>
#include <dlfcn.h>

int
main(int argc, char* argv[])
{
    void* const library = dlopen(argv[1], RTLD_NOW | RTLD_LOCAL);
    if (const char* error = dlerror())
    {
        std::fprintf(stderr, "%s\n", error);
        return 1;
    }
    return reinterpret_cast<int (*)(int, char**)>(dlsym(library, "main"))(argc - 1, argv + 1);
}
