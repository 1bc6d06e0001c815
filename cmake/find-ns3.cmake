# Finds an installed ns-3 by its files. Debian's find_package(ns3) needs packages that libns3-dev
# does not pull in. Set CMAKE_PREFIX_PATH to use an ns-3 other than the system's.
include_guard()

# waf installs the headers in a folder that names the version, as Ubuntu 22.04's include/ns3.35/ns3.
find_path(NS3_INCLUDE_DIR ns3/calendar-scheduler.h
          PATH_SUFFIXES ns3.35 ns3.34 ns3.33 ns3.32 ns3.31 ns3.30.1 ns3.30 ns3-dev)
if(NOT NS3_INCLUDE_DIR)
  message(FATAL_ERROR "ns-3 was not found: install libns3-dev, or set CMAKE_PREFIX_PATH")
endif()

# Library names carry the version and profile (libns3.43-core-default.so), except Debian's.
string(REGEX REPLACE "/include(/ns3[^/]*)?/?$" "" ns3_prefix "${NS3_INCLUDE_DIR}")
file(GLOB ns3_cores "${ns3_prefix}/lib*/libns3*-core*.so"
     "${ns3_prefix}/lib/${CMAKE_LIBRARY_ARCHITECTURE}/libns3*-core*.so")
list(FILTER ns3_cores EXCLUDE REGEX "-core-test[^/]*$")
if(NS3_INCLUDE_DIR MATCHES "/include/(ns3[^/]+)/?$")
  # Several such versions can share a prefix.
  list(FILTER ns3_cores INCLUDE REGEX "/lib(ns3|${CMAKE_MATCH_1})-core[^/]*$")
endif()
if(NOT ns3_cores)
  message(FATAL_ERROR "ns-3's headers are in ${ns3_prefix}, but its shared core library is not")
endif()
list(GET ns3_cores 0 ns3_core)
set(NS3_CORE_LIBRARY "${ns3_core}" CACHE FILEPATH "ns-3's core library")

# The version is in the real file name: libns3.43-core-default.so, or Debian's libns3-core.so.43.
get_filename_component(ns3_core_file "${NS3_CORE_LIBRARY}" REALPATH)
get_filename_component(ns3_core_file "${ns3_core_file}" NAME)
if(NOT ns3_core_file MATCHES "\\.([0-9]+)" OR CMAKE_MATCH_1 GREATER 45)
  set(NS3_CXX_STANDARD 23)
elseif(CMAKE_MATCH_1 GREATER 40)
  set(NS3_CXX_STANDARD 20)
else()
  set(NS3_CXX_STANDARD 17)
endif()

# Defines the target ns3-installed::MODULE, if that module is installed.
function(import_ns3_module module)
  string(REGEX REPLACE "-core([^/]*)$" "-${module}\\1" library "${NS3_CORE_LIBRARY}")
  if(TARGET ns3-installed::${module} OR NOT EXISTS "${library}")
    return()
  endif()
  add_library(ns3-installed::${module} SHARED IMPORTED GLOBAL)
  set_target_properties(ns3-installed::${module} PROPERTIES
    IMPORTED_LOCATION "${library}"
    INTERFACE_INCLUDE_DIRECTORIES "${NS3_INCLUDE_DIR}"
    INTERFACE_COMPILE_FEATURES cxx_std_${NS3_CXX_STANDARD})
endfunction()

import_ns3_module(core)
