#pragma once

#include "emulator/listing/page/block.h"

namespace hp32 {

/// Adds a block for each routine without line numbers in the rows that are not yet taken.
void scan_unnumbered(Scan& scan);

}  // namespace hp32
