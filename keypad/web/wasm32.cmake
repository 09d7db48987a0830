# The toolchain for the page: Debian's clang, libc++ and wasi-libc.
set(CMAKE_SYSTEM_NAME Generic)
set(CMAKE_SYSTEM_PROCESSOR wasm32)
set(CMAKE_C_COMPILER clang-19)
set(CMAKE_CXX_COMPILER clang++-19)
set(CMAKE_C_COMPILER_TARGET wasm32-wasi)
set(CMAKE_CXX_COMPILER_TARGET wasm32-wasi)
set(CMAKE_TRY_COMPILE_TARGET_TYPE STATIC_LIBRARY)
set(CMAKE_BUILD_TYPE None CACHE STRING "Build type")

set(CMAKE_C_FLAGS_INIT "-Oz -DNDEBUG")
set(CMAKE_CXX_FLAGS_INIT "-Oz -DNDEBUG -fno-exceptions -fno-rtti")

set(HP32_WEB ON)
set(HP32_TESTS OFF)
