# Builds libpuzzles with cargo, and gives the targets puzzles::puzzles and puzzles::static.

cmake_minimum_required(VERSION 3.21)

file(STRINGS Cargo.toml version REGEX "^version = " LIMIT_COUNT 1)
string(REGEX MATCH "[0-9.]+" version "${version}")
project(puzzles VERSION ${version} DESCRIPTION "Solvers for Loopover and the rolling-block puzzle"
        LANGUAGES C)

include(CMakePackageConfigHelpers)
include(GNUInstallDirs)

string(COMPARE EQUAL "${CMAKE_EXECUTABLE_FORMAT}" ELF is_elf)
option(PUZZLES_COMMAND "Build and install the puzzles command" ${PROJECT_IS_TOP_LEVEL})
option(PUZZLES_INSTALL "Install libpuzzles along with the rest of the project" ON)
option(PUZZLES_PRELINK "Hide Rust's symbols in the static library (needs ELF tools)" ${is_elf})
set(PUZZLES_RUST_TARGET "" CACHE STRING "The Rust target, if not the one that suits the C compiler")
set(PUZZLES_CARGO_PROFILE release CACHE STRING "release, or dev for line numbers and checks")
find_program(PUZZLES_CARGO cargo PATHS "$ENV{CARGO_HOME}/bin" "$ENV{HOME}/.cargo/bin" REQUIRED)

include(cmake/compiler.cmake)
include(cmake/target.cmake)
include(cmake/cargo.cmake)
include(cmake/libraries.cmake)
if(PUZZLES_INSTALL)
  include(cmake/install.cmake)
endif()
