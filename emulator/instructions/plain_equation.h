#pragma once

#include <string>
#include <string_view>

namespace hp32 {

/// Plain text such as `p*v = n*r*t` in the calculator's own symbols. Text that is no valid equation
/// either way may be a message, so it keeps its spaces.
std::string normalize_equation(std::string_view typed);

}  // namespace hp32
