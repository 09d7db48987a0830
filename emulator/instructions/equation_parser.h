#pragma once

#include <string_view>

#include "emulator/machine/formula.h"

namespace hp32 {

/// How deep brackets, functions and signs may nest.
inline constexpr int max_equation_nesting = 100;
/// The most values that an evaluation holds at once: each level can leave an argument and three
/// operators waiting.
inline constexpr int max_pending_values = 4 * (max_equation_nesting + 2);

/// Parses text in the calculator's own symbols. An invalid equation still lists its variables,
/// because the calculator prompts for them before it looks at the syntax.
Formula parse_equation(std::string_view equation);

}  // namespace hp32
