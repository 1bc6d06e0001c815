# The rest of the build inside an ns-3 tree. All that differs between its CMake versions is here.
set(fast_calendar_core ${libcore})
set(fast_calendar_core_file "$<TARGET_SONAME_FILE_NAME:${libcore}>")
set(fast_calendar_output "${CMAKE_OUTPUT_DIRECTORY}")

# Through 3.42 a module's sources are in a second target.
set(compiled ${fast_calendar_library})
if(TARGET ${fast_calendar_library}-obj)
  set(compiled ${fast_calendar_library}-obj)
endif()
include(cmake/library.cmake)

option(FAST_CALENDAR_TOOL "Build the fast-calendar tool and its probe" ON)
tune_fast_calendar(${compiled} ${fast_calendar_library})
if(NS3_STATIC OR NS3_MONOLIB OR NOT CMAKE_SYSTEM_NAME STREQUAL "Linux")
  message(STATUS "fast-calendar: the tool is off: it needs Linux, and ns-3 in separate shared libraries")
elseif(CMAKE_VERSION VERSION_LESS 3.15)
  message(STATUS "fast-calendar: the tool is off, for want of CMake 3.15")
elseif(FAST_CALENDAR_TOOL)
  add_subdirectory(utils)
endif()
