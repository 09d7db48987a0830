#pragma once

#include <vector>

#include "emulator/listing/diagnostic.h"
#include "emulator/listing/rows.h"

namespace hp32 {

/// Puts the side-by-side columns of unnumbered listings below each other. Gives a note for each
/// table of them, or an error if it could as well be read across.
std::vector<Diagnostic> stack_columns(std::vector<Row>& rows);

}  // namespace hp32
