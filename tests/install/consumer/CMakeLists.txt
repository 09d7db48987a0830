# Another project that uses the core library. HP32_URL is a git URL of hp32.
cmake_minimum_required(VERSION 3.21)
project(consumer CXX)

include(FetchContent)
FetchContent_Declare(hp32 GIT_REPOSITORY ${HP32_URL} GIT_TAG ${HP32_COMMIT})
FetchContent_MakeAvailable(hp32)

add_executable(consumer main.cpp)
target_link_libraries(consumer PRIVATE hp32::core)
target_compile_definitions(consumer PRIVATE HANOI="${hp32_SOURCE_DIR}/programs/hanoi.hp32")
