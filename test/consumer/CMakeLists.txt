# A user's project, which utils/check-package builds outside the checkout.
cmake_minimum_required(VERSION 3.18)
project(consumer CXX)

if(GIT_URL)
  include(FetchContent)
  FetchContent_Declare(fast-calendar GIT_REPOSITORY ${GIT_URL} GIT_TAG main)
  FetchContent_MakeAvailable(fast-calendar)
else()
  find_package(ns3-fast-calendar REQUIRED)
endif()

add_executable(consumer consumer.cc)
target_link_libraries(consumer PRIVATE ns3::fast-calendar)
