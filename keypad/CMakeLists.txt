find_package(CLI11 REQUIRED)
find_package(nlohmann_json REQUIRED)
pkg_check_modules(NCURSES REQUIRED IMPORTED_TARGET GLOBAL ncursesw)

# The shipped programs go into the executable as text, so that it finds them wherever it is.
file(GLOB shipped CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/programs/*)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${shipped})
foreach(path IN LISTS shipped)
  get_filename_component(name ${path} NAME)
  file(READ ${path} text)
  string(APPEND shipped_rows "\n{\"${name}\", R\"shipped(${text})shipped\"},")
endforeach()
configure_file(host/shipped_files.cpp.in shipped_files.cpp @ONLY)

add_library(hp32_keypad STATIC ${CMAKE_CURRENT_BINARY_DIR}/shipped_files.cpp)
hp32_sources(hp32_keypad host commands terminal/**)
target_link_libraries(hp32_keypad PUBLIC hp32_core nlohmann_json::nlohmann_json
                      PRIVATE PkgConfig::NCURSES)

add_executable(hp32)
hp32_sources(hp32 .)
target_compile_definitions(hp32 PRIVATE HP32_VERSION="${PROJECT_VERSION}")
target_link_libraries(hp32 PRIVATE hp32_keypad CLI11::CLI11)
# Reading the options is over in microseconds, and CLI11 is slow to optimise.
target_compile_options(hp32 PRIVATE -O1)

include(GNUInstallDirs)
install(TARGETS hp32)
install(FILES ${shipped} DESTINATION ${CMAKE_INSTALL_DATADIR}/hp32/programs)
install(FILES ${PROJECT_SOURCE_DIR}/docs/hp32.1 DESTINATION ${CMAKE_INSTALL_MANDIR}/man1)
install(FILES hp32.bash DESTINATION ${CMAKE_INSTALL_DATADIR}/bash-completion/completions RENAME hp32)
install(FILES ${PROJECT_SOURCE_DIR}/README.md TYPE DOC)
install(DIRECTORY ${PROJECT_SOURCE_DIR}/docs TYPE DOC PATTERN hp32.1 EXCLUDE)

set(CPACK_GENERATOR DEB)
set(CPACK_PACKAGE_CONTACT "The hp32 maintainers")
set(CPACK_PACKAGE_DESCRIPTION "Runs, checks and debugs published listings, with the calculator's own 12 digits.")
set(CPACK_STRIP_FILES ON)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION math)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
if(PROJECT_IS_TOP_LEVEL)
  include(CPack)
endif()
