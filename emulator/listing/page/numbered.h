#pragma once

#include "emulator/listing/page/block.h"

namespace hp32 {

/// Adds a block for each routine that has line numbers, in reading order: columns go downwards.
void scan_numbered(Scan& scan);

}  // namespace hp32
