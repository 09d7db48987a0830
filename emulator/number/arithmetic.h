#pragma once

#include "emulator/number/number.h"

// Exact results, rounded half-even to 12 digits. Operands come in stack order: Y, then X.
namespace hp32 {

/// The general cases behind the inline integer paths below.
Outcome add_scaled(Number y, Number x);
Outcome multiply_scaled(Number y, Number x);

inline Outcome add(Number y, Number x) {
    const std::int64_t sum = y.word() + x.word();
    if (Number::fits_integer(sum)) {
        [[likely]] return {Number::integer(sum)};
    }
    return add_scaled(y, x);
}

inline Outcome subtract(Number y, Number x) { return add(y, -x); }

/// True if the product is a small integer, which it then gives.
inline bool multiply_small(Number y, Number x, std::int64_t& product) {
#ifdef __wasm__
    // There the test for overflow is a slow call. A product below the limit is exact in a double.
    const double rough = static_cast<double>(y.word()) * static_cast<double>(x.word());
    if (__builtin_fabs(rough) >= Number::coefficient_limit) return false;
    product = y.word() * x.word();
    return true;
#else
    return !__builtin_mul_overflow(y.word(), x.word(), &product) && Number::fits_integer(product);
#endif
}

inline Outcome multiply(Number y, Number x) {
    if (std::int64_t product = 0; multiply_small(y, x, product)) return {Number::integer(product)};
    return multiply_scaled(y, x);
}

Outcome divide(Number y, Number x);
Outcome square_root(Number x);
inline Outcome square(Number x) { return multiply(x, x); }
inline Outcome reciprocal(Number x) { return divide(one, x); }
inline Outcome negate(Number x) { return {-x}; }
inline Outcome absolute(Number x) { return {x.is_negative() ? -x : x}; }
Outcome integer_part(Number x);
Outcome fractional_part(Number x);
/// SGN: -1, 0 or 1.
Outcome signum(Number x);
/// INTG: the greatest integer that is not above x.
Outcome greatest_integer(Number x);
/// INT÷: the exact quotient rounded down to a whole number.
Outcome floored_quotient(Number y, Number x);
/// IDIV: the exact quotient cut towards zero.
Outcome truncated_quotient(Number y, Number x);
/// RMDR: y - x × floor(y ÷ x), which has the sign of x.
Outcome floored_remainder(Number y, Number x);
Outcome percent(Number y, Number x);
Outcome percent_change(Number y, Number x);

/// The integer part, clamped to ±10^12.
std::int64_t truncated(Number x);

}  // namespace hp32
