# Has cargo make ${archive}, and ${command} if it is wanted. Nothing is written to the source tree.

string(REGEX REPLACE "^dev$" debug profile_folder "${PUZZLES_CARGO_PROFILE}")
set(built "${PROJECT_BINARY_DIR}/cargo/${rust_target}/${profile_folder}")
set(cargo_flags --locked --profile ${PUZZLES_CARGO_PROFILE}
    --manifest-path "${PROJECT_SOURCE_DIR}/Cargo.toml" --target-dir "${PROJECT_BINARY_DIR}/cargo")
set(cargo "${CMAKE_COMMAND}" -E env "RUSTC=${PUZZLES_RUSTC}")
if(rust_target)
  list(APPEND cargo_flags --target ${rust_target})
  string(MAKE_C_IDENTIFIER "CARGO_TARGET_${rust_target}" setting)
  string(TOUPPER "${setting}" setting)
  # With Visual Studio's ABI, Rust finds the linker itself, which takes none of these flags.
  if(NOT has_msvc_abi)
    puzzles_compiler_program(compiler_program)
    # build.rs passes these flags on. Cargo would drop any flags of ours if RUSTFLAGS is set.
    list(APPEND cargo "${setting}_LINKER=${compiler_program}" "PUZZLES_LINK_TARGET=${target_flag}"
      "PUZZLES_LINK_TOOLCHAIN=${toolchain_flag}" "PUZZLES_LINK_SYSROOT=${sysroot_flag}")
  endif()
endif()
if(APPLE AND CMAKE_OSX_DEPLOYMENT_TARGET)
  string(TOUPPER "${CMAKE_SYSTEM_NAME}" platform)
  string(REPLACE DARWIN MACOSX platform "${platform}")
  string(REPLACE IOS IPHONEOS platform "${platform}")
  string(REPLACE VISIONOS XROS platform "${platform}")
  list(APPEND cargo "${platform}_DEPLOYMENT_TARGET=${CMAKE_OSX_DEPLOYMENT_TARGET}")
endif()
# Cargo.toml leaves these off, to keep a first build short.
list(APPEND cargo CARGO_PROFILE_DEV_DEBUG=line-tables-only)
if(NOT DEFINED ENV{CARGO_PROFILE_RELEASE_LTO})
  list(APPEND cargo CARGO_PROFILE_RELEASE_LTO=fat)
endif()
list(APPEND cargo "${PUZZLES_CARGO}")
file(GLOB_RECURSE sources CONFIGURE_DEPENDS "${PROJECT_SOURCE_DIR}/src/*.rs")
list(APPEND sources "${PROJECT_SOURCE_DIR}/Cargo.toml" "${PROJECT_SOURCE_DIR}/Cargo.lock"
  "${PROJECT_SOURCE_DIR}/build.rs")

# Link-time optimisation works only if the one crate type is asked for.
set(archive_name "${CMAKE_STATIC_LIBRARY_PREFIX}puzzles${CMAKE_STATIC_LIBRARY_SUFFIX}")
set(archive "${PROJECT_BINARY_DIR}/rust/${archive_name}")
add_custom_command(OUTPUT "${archive}" DEPENDS ${sources} USES_TERMINAL VERBATIM
  COMMAND ${cargo} rustc ${cargo_flags} --lib --crate-type staticlib --no-default-features
          --features capi
  COMMAND "${CMAKE_COMMAND}" -E copy "${built}/${archive_name}" "${archive}")
add_custom_target(puzzles_archive ALL DEPENDS "${archive}")

if(PUZZLES_COMMAND)
  set(command "${PROJECT_BINARY_DIR}/bin/puzzles${CMAKE_EXECUTABLE_SUFFIX}")
  add_custom_command(OUTPUT "${command}" DEPENDS ${sources} USES_TERMINAL VERBATIM
    COMMAND ${cargo} build ${cargo_flags} --bin puzzles
    COMMAND "${CMAKE_COMMAND}" -E copy "${built}/puzzles${CMAKE_EXECUTABLE_SUFFIX}" "${command}")
  add_custom_target(puzzles_command ALL DEPENDS "${command}")
  # This build writes an archive too, so the other must have been copied by then.
  add_dependencies(puzzles_command puzzles_archive)
endif()
