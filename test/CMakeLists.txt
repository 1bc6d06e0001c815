find_package(Boost CONFIG QUIET COMPONENTS unit_test_framework)
if(NOT TARGET Boost::unit_test_framework)
  message(STATUS "fast-calendar: the tests are off, for want of libboost-test-dev")
  return()
endif()
find_package(Threads REQUIRED)

add_library(test-main OBJECT main.cc)
target_link_libraries(test-main PUBLIC Boost::unit_test_framework)
target_compile_definitions(test-main PUBLIC BOOST_TEST_DYN_LINK
                           TEST_SOURCE_DIR="${CMAKE_CURRENT_SOURCE_DIR}" TEST_BINARY_DIR="${PROJECT_BINARY_DIR}")

# One program from the files that match, and one CTest entry for each of its suites.
function(add_test_program name patterns)
  file(GLOB sources CONFIGURE_DEPENDS ${patterns})
  add_executable(${name}-tests ${sources})
  target_link_libraries(${name}-tests PRIVATE test-main ${ARGN})
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${sources})
  foreach(source IN LISTS sources)
    file(STRINGS ${source} suites REGEX "^BOOST_(AUTO|FIXTURE)_TEST_SUITE\\(")
    list(TRANSFORM suites REPLACE "^[A-Z_]+\\(([A-Za-z0-9]+).*" "\\1")
    foreach(suite IN LISTS suites)
      add_test(NAME ${name}.${suite} COMMAND ${name}-tests --run_test=${suite})
      set_tests_properties(${name}.${suite} PROPERTIES TIMEOUT 600)
    endforeach()
  endforeach()
endfunction()

file(GLOB_RECURSE queue_sources CONFIGURE_DEPENDS ../model/queue/*.cc)
set(stand_in "${CMAKE_CURRENT_SOURCE_DIR}/model/queue/stand-in")

# The queue again, with another type of uid.
function(add_queue_library name uid)
  add_library(${name} STATIC ${queue_sources})
  target_include_directories(${name} PUBLIC ${stand_in})
  target_compile_definitions(${name} PUBLIC TEST_UID=${uid})
  set_target_properties(${name} PROPERTIES EXPORT_COMPILE_COMMANDS OFF)
endfunction()
add_queue_library(wide-queue uint64_t)
add_queue_library(counted-queue CountedUid)

set(contract "model/queue/contract-test.cc;model/queue/differential.cc;fuzz/*.cc")
add_test_program(queue "model/queue/*.cc;model/queue/calendar/*.cc;model/queue/storage/*.cc;fuzz/*.cc" fast-calendar)
add_test_program(wide-queue "${contract}" wide-queue)
set_target_properties(wide-queue-tests PROPERTIES EXPORT_COMPILE_COMMANDS OFF)
add_test_program(counted-queue model/queue/counted/*.cc counted-queue)
add_test_program(scheduler model/*.cc fast-calendar Threads::Threads)

# ns-3.30 builds as C++11 and ns-3.48 as C++23. Only the queue is checked at C++11 here, since the
# installed ns-3's own headers need more; doc/versions.md lists the real builds.
add_test(NAME standard.Cxx11 COMMAND ${CMAKE_CXX_COMPILER} -std=c++11 -Wall -Wpedantic -Werror
         -fsyntax-only -I${stand_in} ${queue_sources})
add_test(NAME standard.Cxx23 COMMAND ${CMAKE_CXX_COMPILER} -std=c++2b -Wall -Wpedantic -Werror
         -fsyntax-only -I${NS3_INCLUDE_DIR} ${PROJECT_SOURCE_DIR}/model/fast-calendar-scheduler.cc)

# Built here only for the compiler and clang-tidy to see. The utils/check-* scripts run them.
add_library(checked-only OBJECT ns3/fast-calendar-test-suite.cc consumer/consumer.cc
            programs/wide-uids.cc)
target_link_libraries(checked-only PRIVATE fast-calendar)

import_ns3_module(config-store)
if(NOT TARGET fast-calendar-tool OR NOT FAST_CALENDAR_EXAMPLES OR NOT TARGET ns3-installed::config-store)
  message(STATUS "fast-calendar: the tool's tests are off: they need it, the examples and config-store")
  return()
endif()

add_library(subject-code OBJECT programs/subject.cc)
target_link_libraries(subject-code PUBLIC ns3-installed::core ns3-installed::config-store)
add_executable(subject)
target_link_libraries(subject PRIVATE subject-code)
add_executable(subject-linked)
target_link_libraries(subject-linked PRIVATE subject-code fast-calendar)

# The same program with a simulator that a library makes too early, and as a library loaded late.
add_library(early-simulator SHARED programs/early-simulator.cc)
target_link_libraries(early-simulator PRIVATE ns3-installed::core)
add_executable(subject-early programs/own-scheduler.cc)
target_link_libraries(subject-early PRIVATE subject-code early-simulator)
target_link_options(subject-early PRIVATE LINKER:--no-as-needed)
set_target_properties(subject-code PROPERTIES POSITION_INDEPENDENT_CODE ON)
add_library(subject-late MODULE)
target_link_libraries(subject-late PRIVATE subject-code)
add_executable(late-host programs/late-host.cc)
target_link_libraries(late-host PRIVATE ${CMAKE_DL_LIBS})
set_target_properties(late-host PROPERTIES BUILD_RPATH "${CMAKE_LIBRARY_OUTPUT_DIRECTORY}")
target_link_options(late-host PRIVATE LINKER:--enable-new-dtags)

add_executable(threaded-engine programs/threaded-engine.cc)
target_link_libraries(threaded-engine PRIVATE ns3-installed::core Threads::Threads)

add_executable(ailing programs/ailing.cc)
target_link_libraries(ailing PRIVATE ns3-installed::core)
target_compile_options(ailing PRIVATE -O0)

add_library(wrong-schedulers MODULE programs/wrong-schedulers.cc)
target_link_libraries(wrong-schedulers PRIVATE ns3-installed::core)
add_library(own-malloc MODULE programs/own-malloc.cc)
target_link_libraries(own-malloc PRIVATE ${CMAKE_DL_LIBS})
# They are preloaded into shells, which have no sanitizer's runtime.
foreach(library wrong-schedulers own-malloc)
  target_compile_options(${library} PRIVATE -fno-sanitize=all)
  target_link_options(${library} PRIVATE -fno-sanitize=all)
endforeach()

add_executable(static-ns3 programs/foreign-ns3.cc)
add_executable(other-ns3 programs/foreign-ns3.cc)
set_target_properties(other-ns3 PROPERTIES ENABLE_EXPORTS ON)

add_test_program(tool "utils/*.cc;utils/*/*.cc;utils/*/*/*.cc;examples/*.cc" fast-calendar-verbs)
# An ns-3 with few modules cannot build every example.
set(has_all_examples true)
if(NOT TARGET fast-calendar-manet OR NOT TARGET fast-calendar-lte OR NOT TARGET fast-calendar-wired)
  message(STATUS "fast-calendar: the examples' tests are off, for want of those examples")
  set_tests_properties(tool.Examples tool.Movements PROPERTIES DISABLED ON)
  set(has_all_examples false)
endif()
set_source_files_properties(utils/tool/profile-test.cc PROPERTIES
                            COMPILE_DEFINITIONS HAS_ALL_EXAMPLES=${has_all_examples})
# These tests spend their time in other processes, so only the time to build them matters.
target_compile_options(tool-tests PRIVATE -O0)
target_compile_options(scheduler-tests PRIVATE -O0)
foreach(program subject-code subject-early early-simulator threaded-engine checked-only)
  target_compile_options(${program} PRIVATE -O0)
endforeach()
