# The build against an installed ns-3. Under FetchContent it makes the library alone.
string(COMPARE EQUAL "${PROJECT_SOURCE_DIR}" "${CMAKE_SOURCE_DIR}" top_level)
option(FAST_CALENDAR_TOOL "Build the fast-calendar tool and its probe" ${top_level})
option(FAST_CALENDAR_EXAMPLES "Build the examples" ${top_level})
set(FAST_CALENDAR_SANITIZE "" CACHE STRING "Sanitizers to build with, such as address,undefined")

if(top_level)
  if(NOT CMAKE_BUILD_TYPE)
    set(CMAKE_BUILD_TYPE Release CACHE STRING "Build type" FORCE)
  endif()
  set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
  include(CTest)
endif()
include(GNUInstallDirs)
include(cmake/find-ns3.cmake)

set(CMAKE_CXX_STANDARD ${NS3_CXX_STANDARD})
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/bin")
set(CMAKE_LIBRARY_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/lib")
set(CMAKE_INSTALL_RPATH_USE_LINK_PATH ON)
add_compile_options(-Wall -Wextra -Wpedantic -Wshadow $<$<BOOL:${FAST_CALENDAR_WERROR}>:-Werror>)
if(CMAKE_CXX_COMPILER_ID STREQUAL "GNU" AND CMAKE_CXX_COMPILER_VERSION MATCHES "^12")
  # GCC 12 sees overlaps that are not there when it joins strings.
  add_compile_options(-Wno-restrict)
endif()
if(FAST_CALENDAR_SANITIZE)
  add_compile_options(-fsanitize=${FAST_CALENDAR_SANITIZE} -fno-sanitize-recover=all -D_GLIBCXX_ASSERTIONS)
  add_link_options(-fsanitize=${FAST_CALENDAR_SANITIZE})
endif()

# Programs include the public headers as "ns3/...", as they do in an ns-3 tree.
foreach(header IN LISTS fast_calendar_headers)
  get_filename_component(name ${header} NAME)
  file(GENERATE OUTPUT "${PROJECT_BINARY_DIR}/include/ns3/${name}"
       CONTENT "#include \"${PROJECT_SOURCE_DIR}/${header}\"\n")
endforeach()

add_library(fast-calendar SHARED ${fast_calendar_sources})
add_library(ns3::fast-calendar ALIAS fast-calendar)
set_target_properties(fast-calendar PROPERTIES OUTPUT_NAME ns3-fast-calendar
                      VERSION ${PROJECT_VERSION} SOVERSION ${PROJECT_VERSION_MAJOR})
target_include_directories(fast-calendar PUBLIC $<BUILD_INTERFACE:${PROJECT_BINARY_DIR}/include>
                           $<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}>)
target_link_libraries(fast-calendar PUBLIC ns3-installed::core)
include(cmake/library.cmake)
tune_fast_calendar(fast-calendar fast-calendar)
# A program that selects the scheduler by name uses no symbol, so the linker would drop it.
target_link_options(fast-calendar INTERFACE LINKER:--no-as-needed)

set(fast_calendar_library fast-calendar)
set(fast_calendar_core ns3-installed::core)
set(fast_calendar_core_file "${ns3_core_file}")
set(fast_calendar_output "${PROJECT_BINARY_DIR}")
if(FAST_CALENDAR_TOOL)
  add_subdirectory(utils)
endif()
if(FAST_CALENDAR_EXAMPLES)
  add_subdirectory(examples)
endif()
if(top_level AND BUILD_TESTING)
  add_subdirectory(test)
endif()
include(cmake/package.cmake)
