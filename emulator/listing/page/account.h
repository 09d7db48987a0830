#pragma once

#include "emulator/listing/page/choose.h"
#include "emulator/listing/syntax/reading.h"

namespace hp32 {

// Stage 5 of the page reader: makes the listing of the chosen blocks, and gives every cell a fate.
// What may be loaded and what must be refused is decided in promise.h.

/// With `renumber`, the line numbers are not checked.
Reading account(const Grouping& page, const Choice& choice, bool renumber);

Diagnostic no_program_found();

}  // namespace hp32
