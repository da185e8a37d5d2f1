cmake_minimum_required(VERSION 3.18)
project(Sortie VERSION 0.1.0 DESCRIPTION "A networked 2D shooter" LANGUAGES C)

option(SORTIE_CLIENT "Build the SDL2 client" ON)
option(SORTIE_TESTS "Build the tests, if cmocka is installed" ON)
option(SORTIE_WERROR "Treat compiler warnings in the source as errors" OFF)
option(SORTIE_SANITIZE "Build with AddressSanitizer and UndefinedBehaviorSanitizer" OFF)
option(SORTIE_FUZZ "Build tests/fuzz as libFuzzer fuzzers, with both sanitizers; needs clang" OFF)

include(cmake/Compiler.cmake)
include(cmake/Targets.cmake)

add_subdirectory(shared)
add_subdirectory(server)
add_subdirectory(client)

if(SORTIE_TESTS)
    enable_testing()
    add_subdirectory(tests)
endif()

include(cmake/Packaging.cmake)
sortie_write_layout()
