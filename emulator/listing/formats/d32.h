#pragma once

#include <span>
#include <string>
#include <vector>

#include "emulator/listing/rows.h"
#include "emulator/listing/syntax/reading.h"

namespace hp32 {

// The state file of the SwissMicros DM32.

bool is_d32(std::span<const Row> rows);

/// Warns of whatever cannot be carried over.
Reading read_d32(std::span<const Row> rows);

struct D32File {
    std::string text;
    /// What the file could not hold, or a DM32 may not read.
    std::vector<Diagnostic> diagnostics;
};

D32File print_d32(const Listing& listing);

}  // namespace hp32
