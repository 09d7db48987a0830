#pragma once

#include "emulator/number/number.h"

namespace hp32 {

Outcome natural_log(Number x);
Outcome common_log(Number x);
Outcome exponential(Number x);
Outcome power_of_ten(Number x);
/// y to the power x.
Outcome power(Number y, Number x);
/// The x-th root of y.
Outcome root(Number y, Number x);
Outcome cube(Number x);
Outcome cube_root(Number x);

}  // namespace hp32
