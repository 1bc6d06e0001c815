# What the scheduler library needs in either build. Older ns-3 compile it in a target of its own.
function(tune_fast_calendar compiled linked)
  if(CMAKE_SYSTEM_NAME STREQUAL "Linux")
    # Calls inside the library need not allow for its functions being replaced.
    target_compile_options(${compiled} PRIVATE -fno-semantic-interposition)
    target_link_options(${linked} PRIVATE LINKER:-Bsymbolic-functions)
    # ns-3 keeps pointers into the library until the process ends.
    target_link_options(${linked} PRIVATE LINKER:-z,nodelete)
  endif()
endfunction()
