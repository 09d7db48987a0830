#pragma once

#include <string>
#include <string_view>

#include "emulator/machine/model.h"

namespace hp32 {

/// Plain text such as `p*v = n*r*t` in the calculator's own symbols. Text that is no valid equation
/// either way may be a message, so it keeps its spaces.
std::string normalize_equation(std::string_view typed, Family family = Family::hp32sii);

/// A valid equation as the family's own keys would type it. Every model evaluates both `5!` and
/// `x!(5)`, and both `Cn,r(5:2)` and `Cn,r(5 2)`, but the 33s keys only the first of each and the
/// 32SII only the second. Any other text comes back as it is.
std::string keyed_spelling(std::string_view equation, Family family);

}  // namespace hp32
