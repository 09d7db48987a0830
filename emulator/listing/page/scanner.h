#pragma once

#include <optional>
#include <vector>

#include "emulator/listing/rows.h"
#include "emulator/listing/syntax/reading.h"

namespace hp32 {

// A page is read in this order:
// - `html` and `markup` make it plain rows, and `columns` stacks unnumbered columns;
// - `numbered` follows the `chains` of line-number `marks`, and `unnumbered` reads the rows that
//   are left by their `cells`. Both cut each line into an `entry`, and give each routine a `block`;
// - `margins` takes the headings, `claims` and equation list from the text round the blocks;
// - `passages` chooses the program among the blocks, and `strays` reports what is left over.

/// Finds the program amid the other text of a page. `pick` chooses among versions, from 1.
Reading scan_page(std::vector<Row> rows, std::optional<int> pick);

}  // namespace hp32
