# The tool and its probe. A library that is missing or unusable switches them off, and nothing else.
include(../cmake/needs.cmake)
check_needs("${CMAKE_CURRENT_SOURCE_DIR}/needs.txt")
if(unmet)
  message(STATUS "fast-calendar: the tool is off, for want of ${unmet}")
  return()
endif()

include_directories(SYSTEM ${needed_includes})
set(CMAKE_POSITION_INDEPENDENT_CODE ON)
file(GLOB_RECURSE tool_sources CONFIGURE_DEPENDS tool/*.cc)
file(GLOB probe_sources CONFIGURE_DEPENDS probe/*.cc probe/profile/*.cc)
file(GLOB loader_sources CONFIGURE_DEPENDS probe/loader/*.cc)
file(GLOB trace_sources CONFIGURE_DEPENDS probe/trace/*.cc)

add_library(fast-calendar-trace STATIC ${trace_sources})
target_link_libraries(fast-calendar-trace PUBLIC ${FAST_CALENDAR_LIBRARY_zstd})

add_library(fast-calendar-probe MODULE ${probe_sources})
target_link_libraries(fast-calendar-probe PRIVATE fast-calendar-trace ${fast_calendar_library} ${fast_calendar_core})
set_target_properties(fast-calendar-probe PROPERTIES OUTPUT_NAME probe VISIBILITY_INLINES_HIDDEN ON)
# Its calls to itself are made at every event.
target_compile_options(fast-calendar-probe PRIVATE -fno-semantic-interposition)

add_library(fast-calendar-loader MODULE ${loader_sources})
target_compile_definitions(fast-calendar-loader PRIVATE FAST_CALENDAR_NS3_CORE="${fast_calendar_core_file}")
# It is preloaded into shells, which have no sanitizer's runtime.
target_compile_options(fast-calendar-loader PRIVATE -fno-sanitize=all)
target_link_options(fast-calendar-loader PRIVATE -fno-sanitize=all)
# Its dlopen must end in a jump, in every build profile.
target_compile_options(fast-calendar-loader PRIVATE -O2 -foptimize-sibling-calls)
target_link_libraries(fast-calendar-loader PRIVATE ${CMAKE_DL_LIBS})
set_target_properties(fast-calendar-loader PROPERTIES OUTPUT_NAME loader)

# The tool finds these two in libexec/fast-calendar, beside the folder that it is in. ns-3's Python
# bindings would take a folder named lib for the one that holds ns-3, even where that is lib64.
set_target_properties(fast-calendar-probe fast-calendar-loader PROPERTIES PREFIX ""
                      LIBRARY_OUTPUT_DIRECTORY "${fast_calendar_output}/libexec/fast-calendar")

# The plots' templates become one table, which support/plot.cc includes.
file(GLOB_RECURSE templates CONFIGURE_DEPENDS tool/*.gnuplot)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${templates})
set(table "")
foreach(template IN LISTS templates)
  get_filename_component(name "${template}" NAME)
  file(READ "${template}" text)
  string(APPEND table "{\"${name}\", R\"gnuplot(${text})gnuplot\"},\n")
endforeach()
file(GENERATE OUTPUT plot-templates.inc CONTENT "${table}")
set_source_files_properties(tool/support/plot.cc PROPERTIES INCLUDE_DIRECTORIES "${CMAKE_CURRENT_BINARY_DIR}")

# All but main, for the tests to link too.
list(FILTER tool_sources EXCLUDE REGEX "/main\\.cc$")
add_library(fast-calendar-verbs STATIC ${tool_sources})
target_link_libraries(fast-calendar-verbs PUBLIC fast-calendar-trace ${fast_calendar_library}
                      ${fast_calendar_core} ${needed_libraries})
# The benchmark is timed, and long outputs are compared. The rest builds in half the time like this.
list(FILTER tool_sources EXCLUDE REGEX "/tool/(bench/|support/timing/|validate/(contents|varying-lines))[^/]*$")
set_source_files_properties(tool/main.cc ${tool_sources} PROPERTIES COMPILE_OPTIONS -O0)

add_executable(fast-calendar-tool tool/main.cc)
target_link_libraries(fast-calendar-tool PRIVATE fast-calendar-verbs)
add_dependencies(fast-calendar-tool fast-calendar-probe fast-calendar-loader)
set_target_properties(fast-calendar-tool PROPERTIES OUTPUT_NAME fast-calendar
                      RUNTIME_OUTPUT_DIRECTORY "${fast_calendar_output}/bin")
