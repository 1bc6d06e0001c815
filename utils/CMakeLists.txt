# The tool and its probe. A missing library switches them off, and nothing else.
set(missing "")
set(includes "")
# Each line is a header and its Debian package. wscript reads them too.
file(STRINGS needs.txt needs)
foreach(need IN LISTS needs)
  separate_arguments(need)
  list(GET need 0 header)
  list(GET need 1 package)
  find_path(FAST_CALENDAR_INCLUDE_${package} ${header})
  if(NOT FAST_CALENDAR_INCLUDE_${package})
    list(APPEND missing ${package})
  endif()
  list(APPEND includes ${FAST_CALENDAR_INCLUDE_${package}})
endforeach()
find_library(FAST_CALENDAR_ZSTD zstd)
find_library(FAST_CALENDAR_FMT fmt)
find_library(FAST_CALENDAR_ELF elf)
if(missing OR NOT FAST_CALENDAR_ZSTD OR NOT FAST_CALENDAR_FMT)
  string(REPLACE ";" " " missing "${missing}")
  message(STATUS "fast-calendar: the tool is off, for want of these Debian packages: ${missing}")
  return()
endif()

include_directories(SYSTEM ${includes})
set(CMAKE_POSITION_INDEPENDENT_CODE ON)
file(GLOB_RECURSE tool_sources CONFIGURE_DEPENDS tool/*.cc)
file(GLOB probe_sources CONFIGURE_DEPENDS probe/*.cc probe/profile/*.cc)
file(GLOB loader_sources CONFIGURE_DEPENDS probe/loader/*.cc)
file(GLOB trace_sources CONFIGURE_DEPENDS probe/trace/*.cc)

add_library(fast-calendar-trace STATIC ${trace_sources})
target_link_libraries(fast-calendar-trace PUBLIC ${FAST_CALENDAR_ZSTD})

add_library(fast-calendar-probe MODULE ${probe_sources})
target_link_libraries(fast-calendar-probe PRIVATE fast-calendar-trace ${fast_calendar_library} ${fast_calendar_core})
set_target_properties(fast-calendar-probe PROPERTIES OUTPUT_NAME probe VISIBILITY_INLINES_HIDDEN ON)

add_library(fast-calendar-loader MODULE ${loader_sources})
target_compile_definitions(fast-calendar-loader PRIVATE FAST_CALENDAR_NS3_CORE="${fast_calendar_core_file}")
# It is preloaded into shells, which have no sanitizer's runtime.
target_compile_options(fast-calendar-loader PRIVATE -fno-sanitize=all)
target_link_options(fast-calendar-loader PRIVATE -fno-sanitize=all)
target_link_libraries(fast-calendar-loader PRIVATE ${CMAKE_DL_LIBS})
set_target_properties(fast-calendar-loader PROPERTIES OUTPUT_NAME loader)

# The tool finds these two in lib/fast-calendar, beside the folder that it is in.
set_target_properties(fast-calendar-probe fast-calendar-loader PROPERTIES PREFIX ""
                      LIBRARY_OUTPUT_DIRECTORY "${fast_calendar_output}/lib/fast-calendar")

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
                      ${fast_calendar_core} ${FAST_CALENDAR_FMT} ${FAST_CALENDAR_ELF})
# Only the benchmark is timed, and the rest builds in half the time like this.
list(FILTER tool_sources EXCLUDE REGEX "/tool/(bench|support/timing)/[^/]*$")
set_source_files_properties(tool/main.cc ${tool_sources} PROPERTIES COMPILE_OPTIONS -O0)

add_executable(fast-calendar-tool tool/main.cc)
target_link_libraries(fast-calendar-tool PRIVATE fast-calendar-verbs)
add_dependencies(fast-calendar-tool fast-calendar-probe fast-calendar-loader)
set_target_properties(fast-calendar-tool PROPERTIES OUTPUT_NAME fast-calendar
                      RUNTIME_OUTPUT_DIRECTORY "${fast_calendar_output}/bin")
