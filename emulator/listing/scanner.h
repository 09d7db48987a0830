#pragma once

#include <optional>
#include <vector>

#include "emulator/listing/page.h"
#include "emulator/listing/reading.h"

namespace hp32 {

/// Finds the program amid the other text of a page. `pick` chooses among versions, from 1.
Reading scan_page(std::vector<Row> rows, std::optional<int> pick);

}  // namespace hp32
