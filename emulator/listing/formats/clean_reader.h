#pragma once

#include <optional>
#include <span>

#include "emulator/listing/rows.h"
#include "emulator/listing/syntax/reading.h"

namespace hp32 {

/// Reads the printer's format, numbered or not, with no guessing: each row is a line, a comment
/// or an error. Gives nothing for text that declares no model and has other things in it.
std::optional<Reading> read_clean(std::span<const Row> rows);

}  // namespace hp32
