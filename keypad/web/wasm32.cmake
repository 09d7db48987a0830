# The toolchain for the page: Debian's clang, libc++ and wasi-libc.
set(CMAKE_SYSTEM_NAME Generic)
set(CMAKE_SYSTEM_PROCESSOR wasm32)
set(CMAKE_C_COMPILER clang-19)
set(CMAKE_CXX_COMPILER clang++-19)
set(CMAKE_C_COMPILER_TARGET wasm32-wasi)
set(CMAKE_CXX_COMPILER_TARGET wasm32-wasi)
set(CMAKE_TRY_COMPILE_TARGET_TYPE STATIC_LIBRARY)
set(CMAKE_BUILD_TYPE None CACHE STRING "Build type")

set(CMAKE_C_FLAGS "-Oz -DNDEBUG -mbulk-memory -mnontrapping-fptoint")
set(CMAKE_CXX_FLAGS "${CMAKE_C_FLAGS} -flto -Xclang -fmerge-functions -fno-exceptions -fno-rtti \
-fno-sized-deallocation -fno-c++-static-destructors -fno-threadsafe-statics")
# With -O0 clang does not go on to run a wasm-opt that happens to be installed.
set(CMAKE_EXE_LINKER_FLAGS "-mexec-model=reactor -O0 -Wl,--lto-O2,--lto-CGO2,--strip-all,--compress-relocations")
# The system's archiver cannot index clang 19's bitcode, and the linker needs no index.
set(CMAKE_CXX_CREATE_STATIC_LIBRARY "<CMAKE_AR> rcS <TARGET> <OBJECTS>")

set(HP32_WEB ON)
set(HP32_TESTS OFF)
