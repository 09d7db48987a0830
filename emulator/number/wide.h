#pragma once

#include "emulator/number/digits.h"

namespace hp32 {

/// coefficient × 10^scale with up to 38 digits: the inside of a formula that is rounded only once.
struct Wide {
    Int128 coefficient = 0;
    int scale = 0;
};

inline constexpr auto wide_ten_to = powers_of<Int128, 39>(10);

constexpr Wide wide(Number x) { return {x.coefficient(), x.scale()}; }
constexpr Wide shifted(Wide value, int places) { return {value.coefficient, value.scale + places}; }

constexpr Wide product(Number left, Number right) {
    return {Int128{left.coefficient()} * right.coefficient(), left.scale() + right.scale()};
}

/// Adds values of up to 25 digits. A sum too long to hold keeps at least 35 digits and a last one
/// that is not zero, so it rounds as the exact sum would.
Wide operator+(Wide left, Wide right);

/// Rounds to 12 digits with ties to even, and clamps to the range.
Outcome rounded(Wide exact);
/// The exact quotient, rounded likewise. Requires a divisor other than zero.
Outcome quotient(Wide dividend, Number divisor);

}  // namespace hp32
