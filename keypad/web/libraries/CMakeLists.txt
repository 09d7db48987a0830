# gumbo and utf8proc, compiled from the sources that ../build fetches. Their tables would be a fifth
# of the page, so they are linked with smaller ones that give the same answers.

set(gumbo ${PROJECT_BINARY_DIR}/sources/gumbo-parser/src)
set(utf8proc ${PROJECT_BINARY_DIR}/sources/utf8proc)

add_executable(utf8proc_widths ${utf8proc}/utf8proc.c)
target_link_options(utf8proc_widths PRIVATE LINKER:--export=utf8proc_charwidth)

add_custom_command(OUTPUT char_ref.c entity_table.h width_table.h
                   COMMAND node ${CMAKE_CURRENT_SOURCE_DIR}/tables.mjs ${gumbo}/char_ref.rl
                           $<TARGET_FILE:utf8proc_widths>
                   DEPENDS tables.mjs utf8proc_widths)

file(GLOB gumbo_sources ${gumbo}/*.c)
list(REMOVE_ITEM gumbo_sources ${gumbo}/char_ref.c)
add_library(hp32_libraries STATIC ${gumbo_sources} char_ref.c entities.c ${utf8proc}/utf8proc.c unicode.c
                                  stack_guard.c)
target_include_directories(hp32_libraries SYSTEM PUBLIC ${gumbo} ${utf8proc})
target_include_directories(hp32_libraries PRIVATE ${CMAKE_CURRENT_BINARY_DIR})
target_compile_options(hp32_libraries PRIVATE -w)
target_link_options(hp32_libraries INTERFACE LINKER:--wrap=utf8proc_charwidth,--wrap=utf8proc_decompose_char)
