cmake_minimum_required(VERSION 3.21)
project(hp32 VERSION 1.0.0 LANGUAGES CXX
        DESCRIPTION "HP-32S and HP-32SII RPN calculator for the terminal")

option(HP32_PROGRAM "Build the hp32 program as well as the core library" ${PROJECT_IS_TOP_LEVEL})
option(HP32_TESTS "Build the tests" ${PROJECT_IS_TOP_LEVEL})
option(HP32_STRICT "Treat warnings as errors" OFF)
option(HP32_UNITY "Compile each folder as one file, which is several times quicker" ON)
option(HP32_SANITIZE "Build with the address and undefined-behaviour sanitizers" OFF)
option(HP32_FUZZ "Build for libFuzzer, with the sanitizers; needs clang" OFF)

if(PROJECT_IS_TOP_LEVEL)
  set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
  set(CMAKE_CXX_EXTENSIONS OFF)
  set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
  if(NOT CMAKE_BUILD_TYPE)
    set(CMAKE_BUILD_TYPE Release CACHE STRING "Build type" FORCE)
    set(CMAKE_CXX_FLAGS_RELEASE "-O2 -DNDEBUG" CACHE STRING "Release flags" FORCE)
  endif()
endif()

if(HP32_SANITIZE OR HP32_FUZZ)
  add_compile_options(-fsanitize=address,undefined -fno-sanitize-recover=all)
  add_compile_definitions(_GLIBCXX_ASSERTIONS)
  add_link_options(-fsanitize=address,undefined)
endif()
if(HP32_FUZZ)
  # Tracing each comparison costs more than it finds, as the mutator knows the calculator's words.
  add_compile_options(-fsanitize=fuzzer-no-link -fno-sanitize-coverage=trace-cmp)
endif()

find_package(PkgConfig REQUIRED)

# Gives `target` the project's warnings and every source file in the folders named after it.
# A folder that ends in `/**` brings its subfolders, each as a unity file of its own.
function(hp32_sources target)
  foreach(folder IN LISTS ARGN)
    if(folder MATCHES "(.*)/\\*\\*$")
      file(GLOB_RECURSE sources CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} ${CMAKE_MATCH_1}/*.cpp)
    else()
      file(GLOB sources CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} ${folder}/*.cpp)
    endif()
    target_sources(${target} PRIVATE ${sources})
    foreach(source IN LISTS sources)
      get_filename_component(group ${source} DIRECTORY)
      string(MAKE_C_IDENTIFIER "in_${group}" group)
      set_source_files_properties(${source} PROPERTIES UNITY_GROUP ${group})
    endforeach()
  endforeach()
  set_target_properties(${target} PROPERTIES UNITY_BUILD ${HP32_UNITY} UNITY_BUILD_MODE GROUP)
  target_compile_options(${target} PRIVATE -Wall -Wextra -Wpedantic -Wshadow -Wconversion
                         -Wno-sign-conversion -Wold-style-cast $<$<BOOL:${HP32_STRICT}>:-Werror>)
  # GCC 12 reports overlaps that do not exist in std::string's operator+ (GCC bug 105329).
  target_compile_options(${target} PRIVATE $<$<CXX_COMPILER_ID:GNU>:-Wno-restrict>)
endfunction()

add_subdirectory(emulator)
if(HP32_PROGRAM)
  add_subdirectory(keypad)
endif()
if(HP32_TESTS)
  enable_testing()
  add_subdirectory(tests)
endif()
