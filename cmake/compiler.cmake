# Describes the C compiler as CMake itself runs it, for the commands that we run ourselves.

# With CC="ccache gcc", CMake takes ccache for the compiler, and keeps the rest as shell text.
string(STRIP "${CMAKE_C_COMPILER_ARG1}" compiler_arguments)
separate_arguments(compiler NATIVE_COMMAND "${compiler_arguments}")
list(PREPEND compiler "${CMAKE_C_COMPILER}")

# Spells a toolchain's setting as this compiler's flag. CMake ignores a setting that the compiler has
# no flag for, such as GCC's target, and then the result is empty.
function(puzzles_compiler_flag result setting value)
  set(${result} "" PARENT_SCOPE)
  if(value AND CMAKE_C_COMPILE_OPTIONS_${setting})
    set(${result} "${CMAKE_C_COMPILE_OPTIONS_${setting}}${value}" PARENT_SCOPE)
  endif()
endfunction()

puzzles_compiler_flag(target_flag TARGET "${CMAKE_C_COMPILER_TARGET}")
puzzles_compiler_flag(toolchain_flag EXTERNAL_TOOLCHAIN "${CMAKE_C_COMPILER_EXTERNAL_TOOLCHAIN}")
if(CMAKE_SYSROOT_LINK)
  puzzles_compiler_flag(sysroot_flag SYSROOT "${CMAKE_SYSROOT_LINK}")
else()
  puzzles_compiler_flag(sysroot_flag SYSROOT "${CMAKE_SYSROOT}")
endif()

# What the compiler prints for an option such as -dumpmachine.
function(puzzles_ask_compiler result option)
  execute_process(COMMAND ${compiler} ${target_flag} ${toolchain_flag} ${option}
    OUTPUT_VARIABLE answer OUTPUT_STRIP_TRAILING_WHITESPACE)
  set(${result} "${answer}" PARENT_SCOPE)
endfunction()

# The compiler as one program with no arguments, which is all that cargo takes for a linker.
function(puzzles_compiler_program result)
  if(compiler_arguments STREQUAL "")
    set(${result} "${CMAKE_C_COMPILER}" PARENT_SCOPE)
    return()
  endif()
  set(call "\"${CMAKE_C_COMPILER}\" ${compiler_arguments}")
  if(CMAKE_HOST_WIN32)
    set(script "${PROJECT_BINARY_DIR}/rust/cc.cmd")
    set(text "@${call} %*\n")
  else()
    set(script "${PROJECT_BINARY_DIR}/rust/cc")
    set(text "#!/bin/sh\nexec ${call} \"$@\"\n")
  endif()
  file(GENERATE OUTPUT "${script}" CONTENT "${text}"
    FILE_PERMISSIONS OWNER_READ OWNER_WRITE OWNER_EXECUTE GROUP_READ GROUP_EXECUTE WORLD_READ WORLD_EXECUTE)
  set(${result} "${script}" PARENT_SCOPE)
endfunction()
