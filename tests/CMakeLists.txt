find_package(doctest REQUIRED)
find_package(nlohmann_json REQUIRED)

# Tests spend their time in the code under test, so they are compiled for a quick build.
add_compile_options(-O0)

add_library(test_support STATIC)
hp32_sources(test_support . support)
target_link_libraries(test_support PUBLIC hp32_core doctest::doctest)
target_compile_definitions(test_support PUBLIC DOCTEST_CONFIG_SUPER_FAST_ASSERTS
                           HP32_SOURCE_DIR="${PROJECT_SOURCE_DIR}")

# One test program for a folder, linked with the libraries named after it.
function(hp32_test folder)
  add_executable(test_${folder})
  hp32_sources(test_${folder} ${folder})
  target_link_libraries(test_${folder} PRIVATE test_support ${ARGN})
  set_target_properties(test_${folder} PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR})
  add_test(NAME ${folder} COMMAND test_${folder})
endfunction()

pkg_check_modules(HP32_REFERENCE REQUIRED IMPORTED_TARGET mpfr gmpxx)
hp32_test(number PkgConfig::HP32_REFERENCE)
hp32_test(listing)
hp32_test(instructions)
hp32_test(calculator)
hp32_test(debugger)
hp32_test(keypad hp32_keypad)
hp32_test(programs hp32_keypad)
hp32_test(terminal nlohmann_json::nlohmann_json)
add_dependencies(test_terminal hp32)
target_compile_definitions(test_terminal PRIVATE HP32_PROGRAM_DIR="$<TARGET_FILE_DIR:hp32>")

add_executable(bench_core)
hp32_sources(bench_core bench)
target_link_libraries(bench_core PRIVATE hp32_core)
target_compile_definitions(bench_core PRIVATE HP32_SOURCE_DIR="${PROJECT_SOURCE_DIR}")
set_target_properties(bench_core PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR})

