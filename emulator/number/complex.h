#pragma once

#include "emulator/number/number.h"

namespace hp32 {

struct Complex {
    Number real{};
    Number imaginary{};
};

// Each result has its real part in `x` and its imaginary part in `y`.
PairOutcome complex_negate(Complex z);
PairOutcome complex_reciprocal(Complex z);
PairOutcome complex_log(Complex z);
PairOutcome complex_exponential(Complex z);
PairOutcome complex_sine(Complex z);
PairOutcome complex_cosine(Complex z);
PairOutcome complex_tangent(Complex z);
PairOutcome complex_add(Complex left, Complex right);
PairOutcome complex_subtract(Complex left, Complex right);
PairOutcome complex_multiply(Complex left, Complex right);
PairOutcome complex_divide(Complex left, Complex right);
PairOutcome complex_power(Complex base, Complex exponent);

}  // namespace hp32
