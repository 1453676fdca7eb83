# Makes `puzzles` a shared library that exports the API and nothing else.

set(generated "${PROJECT_BINARY_DIR}/rust")
if(PUZZLES_PRELINK)
  add_library(puzzles SHARED "${object}")
else()
  # All the code comes from the archive, but a target needs a source.
  file(CONFIGURE OUTPUT "${generated}/empty.c" CONTENT "#include <puzzles.h>\n")
  add_library(puzzles SHARED "${generated}/empty.c")
  target_include_directories(puzzles PRIVATE "${PROJECT_SOURCE_DIR}/include")
  target_link_libraries(puzzles PRIVATE "${archive}")
  if(WIN32)
    list(JOIN exports "\n" names)
    file(CONFIGURE OUTPUT "${generated}/puzzles.def" CONTENT "EXPORTS\n${names}\n")
    target_sources(puzzles PRIVATE "${generated}/puzzles.def")
    # Visual Studio's import library would have the static library's name.
    set_target_properties(puzzles PROPERTIES ARCHIVE_OUTPUT_NAME puzzles$<$<BOOL:${has_msvc_abi}>:.dll>)
    if(NOT has_msvc_abi)
      # So that the DLL needs none of MinGW's own beside it.
      target_link_options(puzzles PRIVATE -static)
    endif()
  elseif(APPLE)
    list(TRANSFORM exports REPLACE "(.+)" "LINKER:-u,_\\1,-exported_symbol,_\\1" OUTPUT_VARIABLE flags)
    target_link_options(puzzles PRIVATE ${flags})
  else()
    file(CONFIGURE OUTPUT "${generated}/puzzles.map" CONTENT "{ global: puzzles_*; local: *; };\n")
    list(TRANSFORM keep_exports PREPEND LINKER: OUTPUT_VARIABLE flags)
    target_link_options(puzzles PRIVATE ${flags} "LINKER:--version-script=${generated}/puzzles.map")
  endif()
endif()

set_target_properties(puzzles PROPERTIES
  LINKER_LANGUAGE C VERSION ${PROJECT_VERSION} SOVERSION ${PROJECT_VERSION_MAJOR})
target_link_libraries(puzzles PRIVATE ${system_libraries})
if(is_elf)
  # As in build.rs, the library stays mapped after a dlclose.
  target_link_options(puzzles PRIVATE "LINKER:-z,nodelete")
endif()
if(ANDROID)
  # Android's devices may have pages of 16 KB.
  target_link_options(puzzles PRIVATE "LINKER:-z,max-page-size=16384,-z,common-page-size=16384")
endif()
