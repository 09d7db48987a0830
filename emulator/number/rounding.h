#pragma once

#include <algorithm>

#include "emulator/number/digits.h"

// Every calculated `Number` is made here.
namespace hp32 {

inline constexpr int least_scale = -Number::max_exponent - Number::digits + 1;
inline constexpr int greatest_scale = Number::max_exponent - Number::digits + 1;

constexpr Outcome overflowed(bool negative) {
    return {negative ? -largest_number : largest_number, MathError::overflow};
}

constexpr Outcome failure(MathError error) { return {Number{}, error}; }

/// Finds the coefficients that are multiples of 10^places. Times the inverse of 5^places modulo
/// 2^64, just those come out small and with their last `places` bits clear.
struct alignas(32) WholeTest {
    std::uint64_t inverse = 0;
    /// Makes a small product positive.
    std::uint64_t offset = 1;
    /// The bits that must then be clear. As it starts, no coefficient passes.
    std::uint64_t mask = 1;
};

inline constexpr auto whole_tests = table_of<Number::digits + 1>([](int places) -> WholeTest {
    if (places == Number::digits) return {};
    const std::uint64_t offset =
        std::bit_ceil(static_cast<std::uint64_t>(ten_to[Number::digits - places]) << places);
    return {powers_of<std::uint64_t, Number::digits>(0xCCCC'CCCC'CCCC'CCCD)[places], offset,
            -2 * offset | ((std::uint64_t{1} << places) - 1)};
});

/// The one form of a value that is in range and whose coefficient has 12 digits.
[[gnu::always_inline]] constexpr Number canonical(std::int64_t coefficient, int scale) {
    const unsigned places = std::min(static_cast<unsigned>(-scale), unsigned{Number::digits});
    const WholeTest& test = whole_tests[places];
    const std::uint64_t fifths = coefficient * test.inverse;
    if (((fifths + test.offset) & test.mask) != 0) [[likely]] {
        return Number::scaled(coefficient, scale);
    }
    return Number::integer(static_cast<std::int64_t>(fifths) >> places);
}

/// The same for any scale, and for a coefficient that has been rounded up to ±10^12.
[[gnu::always_inline]] constexpr Outcome pack(std::int64_t coefficient, int scale) {
    if (!Number::fits_integer(coefficient)) [[unlikely]] {
        coefficient = with_sign_of(least_coefficient, coefficient);
        ++scale;
    }
    if (scale < least_scale || scale > greatest_scale) [[unlikely]] {
        return scale < 0 ? Outcome{} : overflowed(coefficient < 0);
    }
    return {canonical(coefficient, scale)};
}

/// size ÷ 10^places, with ties to even. Requires 0 ≤ size < 9 × 10^18 and 1 ≤ places ≤ 17.
constexpr std::int64_t drop_digits_to_even(std::int64_t size, int places) {
    const std::int64_t raised = size + (ten_to[places] >> 1);
    const std::int64_t kept = drop_digits(raised, places);
    return kept & ~static_cast<std::int64_t>(kept * ten_to[places] == raised);
}

/// Rounds to 12 digits with ties to even, and clamps to the range.
constexpr Outcome rounded(Decimal exact) {
    const std::int64_t size = magnitude(exact.coefficient);
    if (size == 0) return {};
    if (size < Number::coefficient_limit) {
        const Decimal full = padded(exact);
        return pack(full.coefficient, full.scale);
    }
    const int excess = digit_count(size) - Number::digits;
    return pack(with_sign_of(drop_digits_to_even(size, excess), exact.coefficient),
                exact.scale + excess);
}

/// Rounds to a multiple of 10^scale with ties away from zero, as the display does.
/// Requires at most 12 digits, and leaves a value that has no finer digits as it is.
constexpr Decimal rounded_at(Decimal value, int scale) {
    const int places = scale - value.scale;
    if (places <= 0) return value;
    if (places > Number::digits) return {0, scale};
    const std::int64_t size =
        drop_digits(magnitude(value.coefficient) + ten_to[places] / 2, places);
    return {with_sign_of(size, value.coefficient), scale};
}

/// Joins the results for X and Y, of which neither is a failure.
constexpr PairOutcome paired(Outcome x, Outcome y) {
    return {x.value, y.value, x.error == MathError::none ? y.error : x.error};
}

}  // namespace hp32
