#pragma once

#include <string_view>

#include "emulator/machine/formula.h"
#include "emulator/machine/model.h"

namespace hp32 {

/// How deep brackets, functions and signs may nest.
inline constexpr int max_equation_nesting = 100;
/// The most values that an evaluation holds at once: each level can leave an argument and four
/// operators waiting.
inline constexpr int max_pending_values = 5 * (max_equation_nesting + 2);

/// Parses text in the calculator's own symbols. An invalid equation still lists its variables,
/// because the calculator prompts for them before it looks at the syntax.
Formula parse_equation(std::string_view equation, Family family = Family::hp32sii);

/// True if both calculators give the text the same value, or both find it invalid. The 33s differs
/// in having more functions, and in reading `2×-A^2` as 2×-(A²) where the 32SII has 2×(-A)².
bool reads_alike(std::string_view equation, Family first, Family second);

}  // namespace hp32
