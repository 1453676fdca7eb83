# Makes the library targets out of ${archive}.

# What Rust's standard library needs. libgcc_s is left to the compiler, or -static would fail.
if(WIN32)
  set(system_libraries ntdll userenv ws2_32 dbghelp)
else()
  set(system_libraries pthread m ${CMAKE_DL_LIBS})
endif()

if(PUZZLES_PRELINK)
  # One object whose only global symbols are the API, so that it links beside any other Rust code.
  set(object "${PROJECT_BINARY_DIR}/rust/puzzles.o")
  file(STRINGS "${PROJECT_SOURCE_DIR}/include/puzzles.h" exports REGEX "^[a-z].*puzzles_[a-z_]+\\(")
  string(REGEX MATCHALL "puzzles_[a-z_]+\\(" exports "${exports}")
  list(TRANSFORM exports REPLACE "(.*)\\(" "--undefined=\\1")
  set(strip_debug "$<$<STREQUAL:${PUZZLES_CARGO_PROFILE},release>:--strip-debug>")
  add_custom_command(OUTPUT "${object}" DEPENDS "${archive}" VERBATIM COMMAND_EXPAND_LISTS
    COMMAND "${CMAKE_LINKER}" -r --gc-sections ${exports} "${archive}" -o "${object}"
    COMMAND "${CMAKE_OBJCOPY}" -w "--keep-global-symbol=puzzles_*" -R .llvmbc -R .llvmcmd -R .group
            "${strip_debug}" "${object}")
  add_custom_target(puzzles_object DEPENDS "${object}")
  add_dependencies(puzzles_object puzzles_archive)

  add_library(puzzles SHARED "${object}")
  add_library(puzzles_static STATIC "${object}")
  set_target_properties(puzzles puzzles_static PROPERTIES LINKER_LANGUAGE C OUTPUT_NAME puzzles)
  set_target_properties(puzzles PROPERTIES
    VERSION ${PROJECT_VERSION} SOVERSION ${PROJECT_VERSION_MAJOR})
  target_link_libraries(puzzles PRIVATE ${system_libraries})
  # As in build.rs, the library stays mapped after a dlclose.
  target_link_options(puzzles PRIVATE "LINKER:-z,nodelete")
  set(made_by puzzles_object)
else()
  # Both targets are then the archive as cargo made it.
  add_library(puzzles INTERFACE)
  add_library(puzzles_static INTERFACE)
  target_link_libraries(puzzles INTERFACE puzzles_static)
  target_link_libraries(puzzles_static INTERFACE "$<BUILD_INTERFACE:${archive}>"
    "$<INSTALL_INTERFACE:$<INSTALL_PREFIX>/${CMAKE_INSTALL_LIBDIR}/${archive_name}>")
  set(made_by puzzles_archive)
endif()

target_link_libraries(puzzles_static INTERFACE ${system_libraries})
set_target_properties(puzzles_static PROPERTIES EXPORT_NAME static)
foreach(library puzzles puzzles_static)
  add_dependencies(${library} ${made_by})
  target_include_directories(${library} INTERFACE
    "$<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>"
    "$<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}>")
endforeach()
add_library(puzzles::puzzles ALIAS puzzles)
add_library(puzzles::static ALIAS puzzles_static)
