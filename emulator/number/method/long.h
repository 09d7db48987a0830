#pragma once

#include "emulator/number/rounding.h"

// The arithmetic in which HP's calculators work every function. To *chop* a value is to keep its
// first 15 digits and drop the rest.
namespace hp32::method {

/// A 15-digit working value: mantissa × 10^(exponent - 14). Zero has an exponent of zero.
struct Long {
    static constexpr int digits = 15;
    static constexpr std::int64_t least_mantissa = ten_to[digits - 1];
    static constexpr std::int64_t mantissa_limit = ten_to[digits];

    std::int64_t mantissa = 0;
    int exponent = 0;

    [[nodiscard]] constexpr bool is_zero() const { return mantissa == 0; }
    [[nodiscard]] constexpr bool is_negative() const { return mantissa < 0; }
    [[nodiscard]] constexpr Long size() const { return {magnitude(mantissa), exponent}; }
    [[nodiscard]] constexpr Decimal decimal() const { return {mantissa, exponent - digits + 1}; }

    constexpr Long operator-() const { return {-mantissa, exponent}; }
    friend constexpr bool operator==(Long, Long) = default;
};

/// coefficient × 10^scale, chopped.
constexpr Long chopped(std::int64_t coefficient, int scale = 0) {
    if (coefficient == 0) return {};
    const std::int64_t size = magnitude(coefficient);
    const int count = digit_count(size);
    const std::int64_t kept = count > Long::digits ? drop_digits(size, count - Long::digits)
                                                   : size * ten_to[Long::digits - count];
    return {with_sign_of(kept, coefficient), scale + count - 1};
}

constexpr Long to_long(Number x) {
    if (x.is_zero()) return {};
    const Decimal full = normalized(x);
    return {full.coefficient * ten_to[Long::digits - Number::digits],
            full.scale + Number::digits - 1};
}

inline constexpr Long long_one = chopped(1);
inline constexpr Long long_half = chopped(5, -1);

constexpr Long negated_if(bool negative, Long x) { return negative ? -x : x; }

/// Compares sizes. Requires that neither is zero.
constexpr bool is_smaller(Long left, Long right) {
    return left.exponent != right.exponent ? left.exponent < right.exponent
                                           : magnitude(left.mantissa) < magnitude(right.mantissa);
}

/// The exact product or quotient, chopped. Requires a divisor other than zero.
Long operator*(Long left, Long right);
Long operator/(Long top, Long bottom);
/// True if nothing would be chopped from left × right, and it equals `product`.
bool is_exact_product(Long product, Long left, Long right);

/// The *aligned* sum, which first rounds the smaller operand to the last place of the larger.
Long operator+(Long left, Long right);
inline Long operator-(Long left, Long right) { return left + -right; }
/// The exact sum, chopped.
Long chopped_sum(Long left, Long right);

/// Requires 0 ≤ x.
Long square_root(Long x);
/// a² + b²
inline Long norm(Long a, Long b) { return a * a + b * b; }
inline Long distance(Long a, Long b) { return square_root(norm(a, b)); }

/// Rounds to 12 digits with ties away from zero.
Long shortened(Long x);
/// The same, clamped to the range: how nearly every function ends.
Outcome rounded(Long x);
/// How a function ends that knows whether it has chopped anything. An exact tie goes to even.
Outcome rounded(Long x, bool is_exact);

/// What a function of two results gives, named after the registers that receive them.
struct LongPair {
    Long x;
    Long y;
};

inline PairOutcome rounded(LongPair pair) { return paired(rounded(pair.x), rounded(pair.y)); }

}  // namespace hp32::method
