# Makes the library targets out of ${archive}.

# What Rust's standard library needs. libgcc_s is left to the compiler, or -static would fail.
if(WIN32)
  set(system_libraries ntdll userenv ws2_32 dbghelp)
  if(rust_target MATCHES "gnullvm$")
    list(APPEND system_libraries unwind)
  endif()
elseif(ANDROID)
  set(system_libraries m dl)
else()
  set(system_libraries pthread m ${CMAKE_DL_LIBS})
endif()

file(STRINGS "${PROJECT_SOURCE_DIR}/include/puzzles.h" exports REGEX "^[a-z].*puzzles_[a-z_]+\\(")
string(REGEX MATCHALL "puzzles_[a-z_]+\\(" exports "${exports}")
list(TRANSFORM exports REPLACE "\\(" "")
list(TRANSFORM exports PREPEND "--undefined=" OUTPUT_VARIABLE keep_exports)

if(PUZZLES_PRELINK)
  set(linker "${CMAKE_LINKER}")
  set(objcopy "${CMAKE_OBJCOPY}")
  # CMake finds GCC's tools by the compiler's name, so behind a launcher it finds the host's.
  if(CMAKE_CROSSCOMPILING AND compiler_arguments MATCHES "^[^-]" AND CMAKE_C_COMPILER_ID STREQUAL GNU)
    puzzles_ask_compiler(linker -print-prog-name=ld)
    puzzles_ask_compiler(objcopy -print-prog-name=objcopy)
  endif()
  # Gold crashes on this link, so GNU's other linker is asked for by name.
  execute_process(COMMAND "${linker}" --version OUTPUT_VARIABLE linker_version)
  if(linker_version MATCHES "^GNU gold")
    puzzles_ask_compiler(linker -print-prog-name=ld.bfd)
  endif()
  # One object whose only global symbols are the API, so that it links beside any other Rust code.
  set(object "${PROJECT_BINARY_DIR}/rust/puzzles.o")
  set(strip_debug "$<$<STREQUAL:${PUZZLES_CARGO_PROFILE},release>:--strip-debug>")
  if(rust_target MATCHES "^i686")
    list(APPEND linker -m elf_i386)
  endif()
  # The linker turns the weak references of the code that it drops into strong ones, so they go.
  set(unneeded "!puzzles_*" "!_R*" "!_ZN*" "*")
  list(TRANSFORM unneeded PREPEND --strip-unneeded-symbol=)
  add_custom_command(OUTPUT "${object}" DEPENDS "${archive}" VERBATIM COMMAND_EXPAND_LISTS
    COMMAND ${linker} -r --gc-sections ${keep_exports} "${archive}" -o "${object}"
    COMMAND "${objcopy}" -w "--keep-global-symbol=puzzles_*" -R .llvmbc -R .llvmcmd -R .group
            ${unneeded} "${strip_debug}" "${object}")
  add_custom_target(puzzles_object DEPENDS "${object}")
  add_dependencies(puzzles_object puzzles_archive)
  add_library(puzzles_static STATIC "${object}")
  set_target_properties(puzzles_static PROPERTIES LINKER_LANGUAGE C OUTPUT_NAME puzzles)
  set(made_by puzzles_object)
else()
  # The archive as cargo made it.
  set(installed "$<INSTALL_PREFIX>")
  cmake_path(APPEND installed "${CMAKE_INSTALL_LIBDIR}" "${archive_name}")
  add_library(puzzles_static INTERFACE)
  target_link_libraries(puzzles_static INTERFACE
    "$<BUILD_INTERFACE:${archive}>" "$<INSTALL_INTERFACE:${installed}>")
  set(made_by puzzles_archive)
endif()

set(is_shared ${PUZZLES_PRELINK})
if(DEFINED BUILD_SHARED_LIBS)
  set(is_shared ${BUILD_SHARED_LIBS})
endif()
if(is_shared)
  include("${CMAKE_CURRENT_LIST_DIR}/shared.cmake")
else()
  add_library(puzzles INTERFACE)
  target_link_libraries(puzzles INTERFACE puzzles_static)
endif()

target_link_libraries(puzzles_static INTERFACE ${system_libraries})
set_target_properties(puzzles_static PROPERTIES EXPORT_NAME static)
foreach(library puzzles puzzles_static)
  add_dependencies(${library} ${made_by})
  # The C++ headers need C++17. A project that is only C must not be asked for a C++ compiler.
  target_compile_features(${library} INTERFACE "$<$<BOOL:$<CXX_COMPILER_ID>>:cxx_std_17>")
  target_include_directories(${library} INTERFACE
    "$<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>"
    "$<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}>")
endforeach()
add_library(puzzles::puzzles ALIAS puzzles)
add_library(puzzles::static ALIAS puzzles_static)
