# What the scheduler library needs in either build.
function(tune_fast_calendar target)
  # Calls inside the library need not allow for its functions being replaced.
  target_compile_options(${target} PRIVATE -fno-semantic-interposition -fvisibility-inlines-hidden)
  if(CMAKE_SYSTEM_NAME STREQUAL "Linux")
    target_link_options(${target} PRIVATE LINKER:-Bsymbolic-functions)
    # A program that selects the scheduler by name uses no symbol, so the linker would drop it.
    target_link_options(${target} INTERFACE LINKER:--no-as-needed)
  endif()
endfunction()
