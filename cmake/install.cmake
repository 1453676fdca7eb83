# What `cmake --install` lays down. Unless a folder is absolute, the prefix can be moved.

set(package_folder "${CMAKE_INSTALL_LIBDIR}/cmake/puzzles")
install(TARGETS puzzles puzzles_static EXPORT puzzles)
install(EXPORT puzzles NAMESPACE puzzles:: FILE puzzlesConfig.cmake DESTINATION "${package_folder}")
write_basic_package_version_file("${PROJECT_BINARY_DIR}/puzzlesConfigVersion.cmake"
  COMPATIBILITY SameMajorVersion)
install(FILES "${PROJECT_BINARY_DIR}/puzzlesConfigVersion.cmake" DESTINATION "${package_folder}")
install(DIRECTORY "${PROJECT_SOURCE_DIR}/include/" TYPE INCLUDE)
if(NOT PUZZLES_PRELINK)
  install(FILES "${archive}" TYPE LIB)
endif()
if(is_shared AND WIN32 AND NOT has_msvc_abi)
  # C programs link to MinGW's libpuzzles.dll, but C# and Java look for this name.
  install(PROGRAMS "$<TARGET_FILE:puzzles>" TYPE BIN RENAME puzzles.dll)
endif()
if(PUZZLES_COMMAND)
  install(PROGRAMS "${command}" TYPE BIN)
endif()

file(RELATIVE_PATH to_headers "${CMAKE_INSTALL_FULL_LIBDIR}" "${CMAKE_INSTALL_FULL_INCLUDEDIR}")
list(JOIN system_libraries " -l" private_flags)
configure_file("${PROJECT_SOURCE_DIR}/cmake/puzzles.pc.in" "${PROJECT_BINARY_DIR}/puzzles.pc" @ONLY)
install(FILES "${PROJECT_BINARY_DIR}/puzzles.pc" DESTINATION "${CMAKE_INSTALL_LIBDIR}/pkgconfig")
