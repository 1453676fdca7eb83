# A user's C++ project. It gets libpuzzles from GIT_URL, from SOURCE_FOLDER, or as installed.

cmake_minimum_required(VERSION 3.21)
project(consumer CXX)
# The library's targets must raise this.
set(CMAKE_CXX_STANDARD 11)

if(GIT_URL)
  include(FetchContent)
  FetchContent_Declare(puzzles GIT_REPOSITORY "${GIT_URL}" GIT_TAG "${GIT_TAG}")
  FetchContent_MakeAvailable(puzzles)
elseif(SOURCE_FOLDER)
  add_subdirectory("${SOURCE_FOLDER}" puzzles)
else()
  find_package(puzzles 1.0 REQUIRED)
endif()

foreach(kind puzzles static)
  add_executable(with_${kind} main.cpp)
  target_compile_options(with_${kind} PRIVATE -Wall -Wextra -Werror)
  target_link_libraries(with_${kind} PRIVATE puzzles::${kind})
endforeach()
