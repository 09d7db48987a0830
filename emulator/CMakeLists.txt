add_library(hp32_core STATIC)
add_library(hp32::core ALIAS hp32_core)
hp32_sources(hp32_core text number/** machine instructions/** listing/** calculator/** memory checker/** debugger)
target_compile_features(hp32_core PUBLIC cxx_std_20)
target_include_directories(hp32_core PUBLIC ${PROJECT_SOURCE_DIR})
# The page cannot link the system's libraries, so keypad/web brings its own.
if(NOT HP32_WEB)
  find_package(fmt REQUIRED)
  pkg_check_modules(HP32_CORE_LIBRARIES REQUIRED IMPORTED_TARGET GLOBAL libutf8proc gumbo)
  target_link_libraries(hp32_core PUBLIC fmt::fmt PRIVATE PkgConfig::HP32_CORE_LIBRARIES)
endif()
# Rounding must not depend on whether the processor fuses multiplication and addition.
target_compile_options(hp32_core PRIVATE -ffp-contract=off -fno-math-errno)
# Registers are written a word at a time, and reading two at once would stall on those writes.
target_compile_options(hp32_core PRIVATE -fno-tree-slp-vectorize)

# The rest is for hp32's own front ends, so a user of the core needs nothing for it.
if(NOT HP32_PROGRAM)
  return()
endif()

# The shipped programs go into the executable as text, so that it finds them wherever it is.
file(GLOB shipped CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/programs/*)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${shipped})
foreach(path IN LISTS shipped)
  get_filename_component(name ${path} NAME)
  file(READ ${path} text)
  string(APPEND shipped_rows "\n{\"${name}\", R\"shipped(${text})shipped\"},")
endforeach()
configure_file(controller/shipped_files.cpp.in shipped_files.cpp @ONLY)

add_library(hp32_controller STATIC ${CMAKE_CURRENT_BINARY_DIR}/shipped_files.cpp)
hp32_sources(hp32_controller hanoi controller views/**)
target_link_libraries(hp32_controller PUBLIC hp32_core)
if(NOT HP32_WEB)
  find_package(nlohmann_json REQUIRED)
  target_link_libraries(hp32_controller PUBLIC nlohmann_json::nlohmann_json)
endif()
