# One checkout builds as a module in ns-3's contrib/ folder, or on its own against an installed ns-3.
# Sources are found by folder, here and in wscript, so the two builds cannot drift apart.
file(GLOB_RECURSE fast_calendar_sources CONFIGURE_DEPENDS RELATIVE "${CMAKE_CURRENT_SOURCE_DIR}"
     model/*.cc)
file(GLOB fast_calendar_headers CONFIGURE_DEPENDS RELATIVE "${CMAKE_CURRENT_SOURCE_DIR}"
     model/fast-calendar-*.h)

option(FAST_CALENDAR_WERROR "Treat warnings as errors" OFF)

if(COMMAND build_lib)
  # A new compiler's new warning must not stop the user's build.
  add_compile_options($<$<NOT:$<BOOL:${FAST_CALENDAR_WERROR}>>:-Wno-error>)
  # ns-3 names a module after its folder, which is fast-calendar-main if it came as an archive.
  get_filename_component(fast_calendar_module "${CMAKE_CURRENT_SOURCE_DIR}" NAME)
  set(fast_calendar_target_name lib${fast_calendar_module})
  set(fast_calendar_library ${${fast_calendar_target_name}})
  build_lib(
    LIBNAME ${fast_calendar_module}
    SOURCE_FILES ${fast_calendar_sources}
    HEADER_FILES ${fast_calendar_headers}
    LIBRARIES_TO_LINK ${libcore}
    TEST_SOURCES test/ns3/fast-calendar-test-suite.cc
  )
  include(cmake/contrib.cmake)
else()
  cmake_minimum_required(VERSION 3.18)
  file(STRINGS model/version.h version_line REGEX "define FAST_CALENDAR_VERSION ")
  string(REGEX MATCH "[0-9.]+" fast_calendar_version "${version_line}")
  project(ns3-fast-calendar VERSION ${fast_calendar_version} LANGUAGES CXX
          DESCRIPTION "A fast event scheduler for ns-3, and a tool that proves results unchanged")
  include(cmake/standalone.cmake)
endif()
