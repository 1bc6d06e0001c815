# What the scheduler library needs in either build. Older ns-3 compile it in a target of its own.
function(tune_fast_calendar compiled linked)
  # Calls inside the library need not allow for its functions being replaced.
  if(CMAKE_SYSTEM_NAME STREQUAL "Linux")
    target_compile_options(${compiled} PRIVATE -fno-semantic-interposition)
    target_link_options(${linked} PRIVATE LINKER:-Bsymbolic-functions)
  endif()
endfunction()
