#pragma once

#include "emulator/number/method/long.h"

// A complex number has its real part in `x` and its imaginary part in `y`.
namespace hp32::method {

LongPair complex_multiply(LongPair left, LongPair right);
LongPair complex_exponential(LongPair z);
LongPair complex_sine(LongPair z);
LongPair complex_cosine(LongPair z);
LongPair complex_tangent(LongPair z);

/// The divisor, the argument or the base must not be zero.
LongPair complex_divide(LongPair top, LongPair bottom);
LongPair complex_log(LongPair z);
LongPair complex_power(LongPair base, LongPair exponent);

}  // namespace hp32::method
