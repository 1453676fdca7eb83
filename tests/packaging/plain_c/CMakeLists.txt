# A user's project that has only C.

cmake_minimum_required(VERSION 3.21)
project(plain_c C)

find_package(puzzles 1.1 REQUIRED)
add_executable(answers ../../../c_tests/answers.c)
target_link_libraries(answers PRIVATE puzzles::puzzles)
