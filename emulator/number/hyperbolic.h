#pragma once

#include "emulator/number/number.h"

namespace hp32 {

Outcome hyperbolic_sine(Number x);
Outcome hyperbolic_cosine(Number x);
Outcome hyperbolic_tangent(Number x);
Outcome inverse_hyperbolic_sine(Number x);
Outcome inverse_hyperbolic_cosine(Number x);
Outcome inverse_hyperbolic_tangent(Number x);

}  // namespace hp32
