#pragma once

#include "emulator/number/digits.h"

// Every calculated `Number` is made here.
namespace hp32 {

inline constexpr int least_scale = -Number::max_exponent - Number::digits + 1;
inline constexpr int greatest_scale = Number::max_exponent - Number::digits + 1;

constexpr Outcome overflowed(bool negative) {
    return {negative ? -largest_number : largest_number, MathError::overflow};
}

constexpr Outcome failure(MathError error) { return {Number{}, error}; }

/// Inverses of the powers of five, modulo 2^64. Multiplying by one divides a multiple of that
/// power exactly and turns any other coefficient into a huge value.
inline constexpr auto inverse_fives =
    powers_of<std::uint64_t, Number::digits>(0xCCCC'CCCC'CCCC'CCCD);

/// The one form of a value whose coefficient has 12 digits, or has been rounded up to ±10^12.
constexpr Outcome pack(std::int64_t coefficient, int scale) {
    if (!Number::fits_integer(coefficient)) [[unlikely]] {
        coefficient = with_sign_of(least_coefficient, coefficient);
        ++scale;
    }
    if (scale <= 0 && scale > -Number::digits) {
        const auto size = static_cast<std::uint64_t>(magnitude(coefficient));
        const std::uint64_t whole = std::rotr(size * inverse_fives[-scale], -scale);
        if (whole < Number::coefficient_limit && whole * ten_to[-scale] == size) {
            return {Number::integer(with_sign_of(static_cast<std::int64_t>(whole), coefficient))};
        }
    } else if (scale < least_scale || scale > greatest_scale) [[unlikely]] {
        return scale < 0 ? Outcome{} : overflowed(coefficient < 0);
    }
    return {Number::scaled(coefficient, scale)};
}

/// size ÷ 10^places, with ties to even. Requires 0 ≤ size < 9 × 10^18 and 1 ≤ places ≤ 17.
constexpr std::int64_t drop_digits_to_even(std::int64_t size, int places) {
    const std::int64_t raised = size + (ten_to[places] >> 1);
    const std::int64_t kept = drop_digits(raised, places);
    return kept * ten_to[places] == raised ? kept & ~std::int64_t{1} : kept;
}

/// Rounds to 12 digits with ties to even, and clamps to the range.
constexpr Outcome rounded(Decimal exact) {
    const std::int64_t size = magnitude(exact.coefficient);
    if (size == 0) return {};
    const int excess = digit_count(size) - Number::digits;
    if (excess <= 0) return pack(exact.coefficient * ten_to[-excess], exact.scale + excess);
    return pack(with_sign_of(drop_digits_to_even(size, excess), exact.coefficient),
                exact.scale + excess);
}

/// Rounds 18 positive, truncated digits to 15 and then to 12, each time half away from zero.
constexpr Outcome rounded_by_guard_digits(Decimal value) {
    constexpr int spare = max_word_digits - Number::digits;
    return pack(drop_digits(value.coefficient + 500'500, spare), value.scale + spare);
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
