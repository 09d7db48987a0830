// The linker puts these in place of the two functions of utf8proc that need its large tables.

#include <utf8proc.h>

#include "width_table.h"

/// The widths are utf8proc's own, as tables.mjs finds them.
int __wrap_utf8proc_charwidth(utf8proc_int32_t character) {
    int run = 0;
    for (int past = sizeof run_widths; past - run > 1;) {
        const int middle = (run + past) / 2;
        if (run_starts[middle] <= character) {
            run = middle;
        } else {
            past = middle;
        }
    }
    return run_widths[run];
}

/// The browser's own NFKD, from src/engine/core.ts.
__attribute__((import_module("browser"), import_name("decompose"))) int decompose_in_browser(
    utf8proc_int32_t character, utf8proc_int32_t* parts, int room);

utf8proc_ssize_t __wrap_utf8proc_decompose_char(utf8proc_int32_t character, utf8proc_int32_t* parts,
                                                utf8proc_ssize_t room, utf8proc_option_t options,
                                                int* last_boundclass) {
    if (options != (UTF8PROC_DECOMPOSE | UTF8PROC_COMPAT)) __builtin_trap();
    if (character < 0 || character > 0x10FFFF) return UTF8PROC_ERROR_NOTASSIGNED;
    return decompose_in_browser(character, parts, room);
}
