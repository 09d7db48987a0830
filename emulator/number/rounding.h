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

/// Inverses of the powers of five, modulo 2^64. Multiplying by one divides a multiple of that
/// power exactly, and nearly always turns any other coefficient into a huge value. The last entry
/// makes every coefficient huge.
inline constexpr auto inverse_fives = [] {
    auto table = powers_of<std::uint64_t, Number::digits + 1>(0xCCCC'CCCC'CCCC'CCCD);
    table.back() = 1 << 20;
    return table;
}();

/// The one form of a value whose coefficient has 12 digits, or has been rounded up to ±10^12.
[[gnu::always_inline]] constexpr Outcome pack(std::int64_t coefficient, int scale) {
    if (!Number::fits_integer(coefficient)) [[unlikely]] {
        coefficient = with_sign_of(least_coefficient, coefficient);
        ++scale;
    }
    if (scale < least_scale || scale > greatest_scale) [[unlikely]] {
        return scale < 0 ? Outcome{} : overflowed(coefficient < 0);
    }
    const unsigned places = std::min(static_cast<unsigned>(-scale), unsigned{Number::digits});
    const auto fifths = static_cast<std::int64_t>(coefficient * inverse_fives[places]);
    if (Number::fits_integer(fifths)) [[unlikely]] {
        const std::int64_t whole = fifths >> places;
        if (Int128{whole} * ten_to[places] == coefficient) return {Number::integer(whole)};
    }
    return {Number::scaled(coefficient, scale)};
}

/// estimate + remainder ÷ divisor, to the nearest with ties to even. The fraction is below one.
template <class Integer>
constexpr std::int64_t corrected(std::int64_t estimate, Integer remainder, Integer divisor) {
    const Integer past_half = 2 * magnitude(remainder) - magnitude(divisor);
    if (past_half < 0) {
        [[likely]] return estimate;
    }
    const bool moves = past_half + (estimate & 1) > 0;
    return estimate + with_sign_of(moves, (remainder ^ divisor) < 0 ? -1 : 1);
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
