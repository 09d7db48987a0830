#pragma once

#include "emulator/listing/page/block.h"

namespace hp32 {

// Text outside the blocks that may have been meant as part of the program.

/// Reports each run of instructions that belongs to no block.
void report_strays(Scan& scan);

/// Warns of each label that the text names and that no block has.
void report_unread_labels(Scan& scan);

}  // namespace hp32
