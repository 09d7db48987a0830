# The WebAssembly module. ./build fetches the libraries' sources, and configures with wasm32.cmake.
enable_language(C)

set(sources ${PROJECT_BINARY_DIR}/sources)
file(GLOB gumbo ${sources}/gumbo-parser/src/*.c)
add_library(hp32_libraries STATIC ${gumbo} ${sources}/utf8proc/utf8proc.c)
target_include_directories(hp32_libraries SYSTEM PUBLIC ${sources}/gumbo-parser/src ${sources}/utf8proc)
target_compile_options(hp32_libraries PRIVATE -w)
target_link_libraries(hp32_core PRIVATE hp32_libraries)

# fmt and nlohmann/json are only headers here. A fixed separator keeps 200 kB of locales out.
target_compile_definitions(hp32_core PUBLIC FMT_HEADER_ONLY "FMT_STATIC_THOUSANDS_SEPARATOR=','" JSON_NO_IO)
# Tables are indexed by 64-bit numbers, and `size_t` has 32 bits here.
target_compile_options(hp32_core PUBLIC -Wno-shorten-64-to-32 -ffile-prefix-map=${PROJECT_SOURCE_DIR}=.)

# The folders that run programs are compiled for speed, and the rest for size.
foreach(group instructions machine number number_filter number_method number_search)
  set_source_files_properties(${PROJECT_BINARY_DIR}/emulator/CMakeFiles/hp32_core.dir/Unity/unity_in_${group}_cxx.cxx
                              TARGET_DIRECTORY hp32_core PROPERTIES COMPILE_OPTIONS -O2)
endforeach()

add_executable(hp32_web stack_guard.c)
hp32_sources(hp32_web .)
set_target_properties(hp32_web PROPERTIES OUTPUT_NAME hp32.wasm)
target_compile_definitions(hp32_web PRIVATE HP32_VERSION="${PROJECT_VERSION}")
target_link_libraries(hp32_web PRIVATE hp32_controller)
# With -O0 clang does not go on to run a wasm-opt that happens to be installed.
target_link_options(hp32_web PRIVATE -mexec-model=reactor -O0
                    LINKER:--strip-all,--compress-relocations,--stack-first,-z,stack-size=1048576)
