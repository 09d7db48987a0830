# The WebAssembly module. ./build fetches the libraries' sources, and configures with wasm32.cmake.
enable_language(C)
add_subdirectory(libraries)
target_link_libraries(hp32_core PRIVATE hp32_libraries)

# fmt and nlohmann/json are only headers here. A fixed separator keeps 200 kB of locales out, and
# fmt needs no code for the types that are never formatted.
target_compile_definitions(hp32_core PUBLIC FMT_HEADER_ONLY "FMT_STATIC_THOUSANDS_SEPARATOR=','" JSON_NO_IO
                           FMT_USE_LONG_DOUBLE=0 FMT_USE_FLOAT128=0 FMT_USE_INT128=0)
# Tables are indexed by 64-bit numbers, and `size_t` has 32 bits here.
target_compile_options(hp32_core PUBLIC -Wno-shorten-64-to-32 -ffile-prefix-map=${PROJECT_SOURCE_DIR}=.)
# Otherwise these would be read again for each folder.
set(headers <algorithm> <chrono> <functional> <map> <memory> <optional> <span> <string> <variant> <vector> <fmt/format.h>)
target_precompile_headers(hp32_core PRIVATE ${headers})
target_precompile_headers(hp32_controller PRIVATE ${headers} <nlohmann/json.hpp>)

# What runs programs is compiled for speed, and the rest for size.
function(optimise group level)
  set_source_files_properties(${PROJECT_BINARY_DIR}/emulator/CMakeFiles/hp32_core.dir/Unity/unity_${group}_cxx.cxx
                              TARGET_DIRECTORY hp32_core PROPERTIES COMPILE_OPTIONS ${level} SKIP_PRECOMPILE_HEADERS ON)
endfunction()
foreach(name evaluation interpreter solving)
  set_source_files_properties(${PROJECT_SOURCE_DIR}/emulator/instructions/${name}.cpp
                              TARGET_DIRECTORY hp32_core PROPERTIES UNITY_GROUP running)
endforeach()
optimise(running -O2)
optimise(in_number -O2)
optimise(in_number_search -Os)

add_executable(hp32_web)
hp32_sources(hp32_web .)
set_target_properties(hp32_web PROPERTIES OUTPUT_NAME hp32.wasm)
target_compile_definitions(hp32_web PRIVATE HP32_VERSION="${PROJECT_VERSION}")
target_link_libraries(hp32_web PRIVATE hp32_controller)
target_precompile_headers(hp32_web REUSE_FROM hp32_controller)
# A stack that overflows traps, as it comes first. With this size every address takes three bytes.
target_link_options(hp32_web PRIVATE LINKER:--stack-first,-z,stack-size=655360)
# More inlining than the compiler has done, and reworking loops, would add 25 kB and no speed.
target_link_options(hp32_web PRIVATE LINKER:--mllvm=-inline-threshold=0,--mllvm=-disable-lsr)

# For tests/web/run. The catalogue has a `throw` in a function that is not used here.
add_executable(long_results EXCLUDE_FROM_ALL ${PROJECT_SOURCE_DIR}/tests/web/long_results.cpp
               ${PROJECT_SOURCE_DIR}/tests/number/trials/catalogue.cpp)
target_compile_options(long_results PRIVATE -fexceptions)
target_link_libraries(long_results PRIVATE hp32_core)
target_link_options(long_results PRIVATE LINKER:--export=place_for_row,--export=work_out_row,--export=last_exponent)
