# Builds ns-3's own tests and examples against an installed ns-3, without building ns-3.
# targets.txt lists what can be built.
cmake_minimum_required(VERSION 3.18)
project(ns3-suites CXX)

set(NS3_SOURCE "" CACHE PATH "The source tree of the installed ns-3")
include(../../../cmake/find-ns3.cmake)
find_package(GSL REQUIRED)

# The test runner looks for its data in the first folder above it that has these two files.
foreach(name VERSION LICENSE src)
  file(CREATE_LINK "${NS3_SOURCE}/${name}" "${PROJECT_BINARY_DIR}/${name}" SYMBOLIC)
endforeach()

file(GLOB modules RELATIVE "${NS3_SOURCE}/src" "${NS3_SOURCE}/src/*")
foreach(module IN LISTS modules)
  import_ns3_module(${module})
  set(lib${module} ns3-installed::${module})
  if(TARGET ns3-installed::${module})
    list(APPEND ns3-all-enabled-modules ${module})
    list(APPEND all_libraries ns3-installed::${module})
  endif()
endforeach()

# Compiling dominates the time, so nothing is optimised and the common headers are parsed once.
add_compile_options(-O0 -w)
# As Debian builds it. Logging changes the size of UdpClient, so it must match.
add_compile_definitions(HAVE_GSL NS3_BUILD_PROFILE_RELEASE NS3_LOG_ENABLE)
# Programs name models by string, which a linker cannot see.
add_link_options(LINKER:--no-as-needed)
link_libraries(${all_libraries} GSL::gsl)
add_library(runner OBJECT "${NS3_SOURCE}/utils/test-runner.cc")
target_precompile_headers(runner PRIVATE <ns3/abort.h> <ns3/core-module.h> <ns3/network-module.h>)

function(add_program target folder name)
  add_executable(${target} ${ARGN})
  target_precompile_headers(${target} REUSE_FROM runner)
  set_target_properties(${target} PROPERTIES OUTPUT_NAME ${name}
                        RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/${folder}")
  file(APPEND "${PROJECT_BINARY_DIR}/targets.txt" "${target}\n")
endfunction()

# One test runner for each module, from the files under `folder` that the module's listing names.
function(add_suites module folder)
  file(READ "${NS3_SOURCE}/src/${module}/CMakeLists.txt" listing)
  file(GLOB_RECURSE candidates RELATIVE "${NS3_SOURCE}/${folder}" "${NS3_SOURCE}/${folder}/*.cc")
  set(sources "")
  foreach(name IN LISTS candidates)
    string(FIND "${listing}" "${name}" position)
    # Suites that wrap examples call ./ns3, which exists only in a built tree.
    file(STRINGS "${NS3_SOURCE}/${folder}/${name}" wraps_example REGEX "example-as-test.h")
    if(NOT position EQUAL -1 AND NOT wraps_example)
      list(APPEND sources "${NS3_SOURCE}/${folder}/${name}")
    endif()
  endforeach()
  if(sources)
    add_program(suites-${module} suites ${module} ${sources} $<TARGET_OBJECTS:runner>)
    set_source_files_properties(${sources} PROPERTIES COMPILE_DEFINITIONS
                                NS_TEST_SOURCEDIR="${folder}")
  endif()
endfunction()

# ns-3's lists of examples call these two.
function(build_example)
  cmake_parse_arguments(arg "IGNORE_PCH" "NAME" "SOURCE_FILES;HEADER_FILES;LIBRARIES_TO_LINK" ${ARGN})
  foreach(library IN LISTS arg_LIBRARIES_TO_LINK)
    if(library MATCHES "^ns3-installed::" AND NOT TARGET ${library})
      return()
    endif()
  endforeach()
  add_program(example-${arg_NAME} examples ${arg_NAME} ${arg_SOURCE_FILES})
endfunction()

function(build_lib_example)
  build_example(${ARGN})
endfunction()

# And they test these. Examples that need the machine's own network devices are left out.
set(ENABLE_REALTIME ON)
foreach(feature ENABLE_EMU ENABLE_TAP ENABLE_NETMAP_EMU ENABLE_DPDKDEVNET ENABLE_SQLITE
        ENABLE_BUILD_VERSION ENABLE_VISUALIZER)
  set(${feature} OFF)
endforeach()

file(WRITE "${PROJECT_BINARY_DIR}/targets.txt" "")
add_suites(test src/test)
file(GLOB example_lists "${NS3_SOURCE}/examples/*/CMakeLists.txt")
foreach(module IN LISTS ns3-all-enabled-modules)
  add_suites(${module} src/${module}/test)
  file(GLOB module_list "${NS3_SOURCE}/src/${module}/examples/CMakeLists.txt")
  list(APPEND example_lists ${module_list})
endforeach()
foreach(listing IN LISTS example_lists)
  get_filename_component(folder "${listing}" DIRECTORY)
  file(RELATIVE_PATH name "${NS3_SOURCE}" "${folder}")
  add_subdirectory("${folder}" ${name}.dir)
endforeach()
