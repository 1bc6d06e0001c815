find_package(Boost REQUIRED COMPONENTS unit_test_framework)
find_package(Threads REQUIRED)

add_library(test-main OBJECT main.cc)
target_link_libraries(test-main PUBLIC Boost::unit_test_framework)
target_compile_definitions(test-main PUBLIC BOOST_TEST_DYN_LINK
                           TEST_SOURCE_DIR="${CMAKE_CURRENT_SOURCE_DIR}" TEST_BINARY_DIR="${PROJECT_BINARY_DIR}")

# One program from a folder, and one CTest entry for each of its suites.
function(add_test_folder folder)
  file(GLOB sources CONFIGURE_DEPENDS ${folder}/*.cc)
  add_executable(${folder}-tests ${sources})
  target_link_libraries(${folder}-tests PRIVATE test-main ${ARGN})
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${sources})
  foreach(source IN LISTS sources)
    file(STRINGS ${source} suites REGEX "^BOOST_(AUTO|FIXTURE)_TEST_SUITE\\(")
    list(TRANSFORM suites REPLACE "^[A-Z_]+\\(([A-Za-z0-9]+).*" "\\1")
    foreach(suite IN LISTS suites)
      add_test(NAME ${folder}.${suite} COMMAND ${folder}-tests --run_test=${suite})
      set_tests_properties(${folder}.${suite} PROPERTIES TIMEOUT 600)
    endforeach()
  endforeach()
endfunction()

add_test_folder(queue fast-calendar)
target_sources(queue-tests PRIVATE fuzz/fuzz-queue.cc)
