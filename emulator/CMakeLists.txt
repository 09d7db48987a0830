find_package(fmt REQUIRED)
pkg_check_modules(HP32_CORE_LIBRARIES REQUIRED IMPORTED_TARGET GLOBAL libutf8proc gumbo)

add_library(hp32_core STATIC)
add_library(hp32::core ALIAS hp32_core)
hp32_sources(hp32_core ./**)
target_compile_features(hp32_core PUBLIC cxx_std_20)
target_include_directories(hp32_core PUBLIC ${PROJECT_SOURCE_DIR})
target_link_libraries(hp32_core PUBLIC fmt::fmt PRIVATE PkgConfig::HP32_CORE_LIBRARIES)
# Rounding must not depend on whether the processor fuses multiplication and addition.
target_compile_options(hp32_core PRIVATE -ffp-contract=off -fno-math-errno)
# Registers are written a word at a time, and reading two at once would stall on those writes.
target_compile_options(hp32_core PRIVATE -fno-tree-slp-vectorize)
