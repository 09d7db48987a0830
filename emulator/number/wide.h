#pragma once

#include <algorithm>
#include <optional>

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
constexpr Wide operator-(Wide value) { return {-value.coefficient, value.scale}; }

constexpr Wide product(Number left, Number right) {
    return {Int128{left.coefficient()} * right.coefficient(), left.scale() + right.scale()};
}

inline int wide_digit_count(Int128 value) {
    const Int128 size = magnitude(value);
    const auto high = static_cast<std::uint64_t>(size >> 64);
    const int bits = high != 0 ? 128 - std::countl_zero(high)
                               : 64 - std::countl_zero(static_cast<std::uint64_t>(size));
    const int least = least_digits(bits);
    return least + static_cast<int>(size >= wide_ten_to[least]);
}

/// Has `places` fewer digits, the last of them 1 if anything was lost and otherwise 0.
Int128 shortened(Int128 value, int places);

/// Adds values of up to 25 digits. A sum too long to hold keeps at least 35 digits and a last one
/// that is not zero, so it rounds as the exact sum would.
[[gnu::always_inline]] inline Wide operator+(Wide left, Wide right) {
    const bool is_left_coarser = left.scale >= right.scale;
    const Int128 coarse = is_left_coarser ? left.coefficient : right.coefficient;
    const Int128 fine = is_left_coarser ? right.coefficient : left.coefficient;
    const int scale = std::min(left.scale, right.scale);
    const int gap = magnitude(left.scale - right.scale);
    constexpr int most = 37;
    if (gap <= most && magnitude(coarse) < wide_ten_to[most - gap]) [[likely]] {
        return {coarse * wide_ten_to[gap] + fine, scale};
    }
    if (coarse == 0) return {fine, scale};
    const int room = most - wide_digit_count(coarse);
    return {coarse * wide_ten_to[room] + shortened(fine, gap - room), scale + gap - room};
}

/// Rounds to 12 digits with ties to even, and clamps to the range.
Outcome rounded(Int128 coefficient, int scale);
inline Outcome rounded(Wide exact) { return rounded(exact.coefficient, exact.scale); }
/// The same value, if 12 digits and the range can hold it.
std::optional<Number> as_number(Wide exact);
/// The exact quotient, rounded likewise. Requires a divisor other than zero.
Outcome quotient(Int128 coefficient, int scale, Number divisor);
inline Outcome quotient(Wide dividend, Number divisor) {
    return quotient(dividend.coefficient, dividend.scale, divisor);
}

}  // namespace hp32
