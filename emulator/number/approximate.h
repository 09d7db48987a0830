#pragma once

#include "emulator/number/number.h"

namespace hp32 {

/// The value to about 18 digits, for estimates and plots.
long double to_long_double(Number x);
/// Rounds a finite binary value to 12 digits, clamping it to the range.
Number nearest_number(long double value);

}  // namespace hp32
