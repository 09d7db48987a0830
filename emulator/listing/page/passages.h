#pragma once

#include <optional>

#include "emulator/listing/page/block.h"

namespace hp32 {

/// Joins the blocks that make up the program, and reports the others: listings for other models,
/// quotations and other versions. `pick` chooses among versions, from 1.
Reading choose_program(Scan& scan, std::optional<int> pick);

}  // namespace hp32
