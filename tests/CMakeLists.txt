find_package(doctest REQUIRED)
find_package(nlohmann_json REQUIRED)

# Tests spend their time in the code under test, so they are compiled for a quick build.
add_compile_options(-O0)

add_library(test_support STATIC)
hp32_sources(test_support . support)
target_link_libraries(test_support PUBLIC hp32_core doctest::doctest)
target_compile_definitions(test_support PUBLIC DOCTEST_CONFIG_SUPER_FAST_ASSERTS
                           HP32_SOURCE_DIR="${PROJECT_SOURCE_DIR}")

add_library(d32_rules STATIC)
hp32_sources(d32_rules dm32)
target_link_libraries(d32_rules PUBLIC hp32_core)

# One test program for a folder, linked with the libraries named after it.
function(hp32_test folder)
  add_executable(test_${folder})
  hp32_sources(test_${folder} ${folder})
  target_link_libraries(test_${folder} PRIVATE test_support ${ARGN})
  set_target_properties(test_${folder} PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR})
  add_test(NAME ${folder} COMMAND test_${folder})
endfunction()

# The comparison of the filter with the methods is optimised, as a full run tries a billion arguments.
add_library(number_trials STATIC)
hp32_sources(number_trials number/trials)
target_link_libraries(number_trials PUBLIC hp32_core)
target_compile_options(number_trials PRIVATE -ffp-contract=off $<$<CONFIG:Release>:-O2>)
add_executable(compare_filter)
hp32_sources(compare_filter number/tool)
target_link_libraries(compare_filter PRIVATE number_trials)
set_target_properties(compare_filter PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR})

pkg_check_modules(HP32_REFERENCE REQUIRED IMPORTED_TARGET mpfr gmpxx)
hp32_test(number number_trials PkgConfig::HP32_REFERENCE)
hp32_test(listing d32_rules)
hp32_test(instructions)
hp32_test(calculator)
hp32_test(checker hp32_controller)
hp32_test(debugger hp32_controller)
hp32_test(controller hp32_controller)
hp32_test(keypad hp32_keypad)
hp32_test(programs hp32_keypad)
hp32_test(terminal nlohmann_json::nlohmann_json)
add_dependencies(test_terminal hp32)
target_compile_definitions(test_terminal PRIVATE HP32_PROGRAM_DIR="$<TARGET_FILE_DIR:hp32>")

add_executable(bench_core)
hp32_sources(bench_core bench)
target_link_libraries(bench_core PRIVATE hp32_controller)
# The linker may take any template from here for the code that is timed.
target_compile_options(bench_core PRIVATE $<$<CONFIG:Release>:-O2>)
target_compile_definitions(bench_core PRIVATE HP32_SOURCE_DIR="${PROJECT_SOURCE_DIR}")
set_target_properties(bench_core PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR})

add_library(fuzz_targets STATIC)
hp32_sources(fuzz_targets fuzz/targets)
target_link_libraries(fuzz_targets PUBLIC hp32_keypad d32_rules)
hp32_test(fuzz fuzz_targets)
if(HP32_FUZZ)
  add_executable(fuzzer)
  hp32_sources(fuzzer fuzz/driver)
  target_link_libraries(fuzzer PRIVATE fuzz_targets)
  target_link_options(fuzzer PRIVATE -fsanitize=fuzzer)
  target_compile_options(fuzzer PRIVATE -O1)
  target_compile_options(fuzz_targets PRIVATE -O1)
endif()
