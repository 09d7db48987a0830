#pragma once

#include <optional>
#include <string_view>

#include "emulator/machine/line.h"

namespace hp32 {

/// One whole instruction or number in any spelling: `rcl + f`, `STO(i)`, `RCLF`, `FIX 4`, `-1.5`.
/// Flags go up to 11, whatever the model. Equations are not recognised.
std::optional<Line> parse_instruction(std::string_view text);

}  // namespace hp32
