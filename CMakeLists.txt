cmake_minimum_required(VERSION 3.25)
project(fxreel VERSION 0.1.0 LANGUAGES CXX)

option(FXREEL_TESTS "Build the tests" ON)
option(FXREEL_WERROR "Treat warnings as errors" OFF)
option(FXREEL_BATCHES "Compile the files of a folder together: a full build is quicker, and a small one slower" ON)
option(FXREEL_FUZZ "Link the fuzzers, which needs clang" OFF)

if(NOT CMAKE_BUILD_TYPE)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "The kind of build" FORCE)
endif()
set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}")

if(CMAKE_CXX_FLAGS MATCHES "-ffast-math|-Ofast")
  message(FATAL_ERROR "Fast maths would change the simulation's results; build without it.")
endif()
# A fused multiply-add rounds differently, so state hashes would depend on the CPU.
add_compile_options(-ffp-contract=off -fno-math-errno)
add_compile_options(-Wall -Wextra -Wpedantic -Wconversion -Wshadow -Wold-style-cast -Wnon-virtual-dtor
                    -Wno-missing-field-initializers $<$<BOOL:${FXREEL_WERROR}>:-Werror>)

if(CMAKE_CXX_COMPILER_ID STREQUAL "GNU" AND CMAKE_CXX_COMPILER_VERSION VERSION_LESS 13)
  add_compile_options(-Wno-restrict)  # g++ 12 misfires on std::string's own code
elseif(CMAKE_CXX_COMPILER_ID STREQUAL "GNU")
  # Later ones misfire on std::optional and std::vector, once those are inlined.
  add_compile_options(-Wno-maybe-uninitialized -Wno-free-nonheap-object -Wno-stringop-overflow)
endif()

include(src/sources.cmake)
add_subdirectory(src)
include(src/golden/fxreel-goldens.cmake)
include(src/install.cmake)

if(FXREEL_TESTS)
  enable_testing()
  add_subdirectory(tests)
endif()
