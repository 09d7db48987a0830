#include "emulator/number/arithmetic.h"

#include <cmath>
#include <utility>

#include "emulator/number/rounding.h"
#include "emulator/number/wide.h"

// Products, quotients and roots are first estimated to within a unit. Their remainder is then
// small, so arithmetic modulo 2^64 gives it exactly, and it only has to confirm the estimate.
namespace hp32 {
namespace {

/// a × b - c × d, provided that this fits a word.
std::int64_t small_difference(std::int64_t a, std::int64_t b, std::int64_t c, std::int64_t d) {
    return static_cast<std::int64_t>(static_cast<std::uint64_t>(a) * static_cast<std::uint64_t>(b) -
                                     static_cast<std::uint64_t>(c) * static_cast<std::uint64_t>(d));
}

/// estimate + remainder ÷ divisor, to the nearest with ties to even. The fraction is below one.
std::int64_t corrected(std::int64_t estimate, std::int64_t remainder, std::int64_t divisor) {
    const std::int64_t past_half = 2 * magnitude(remainder) - magnitude(divisor);
    if (past_half < 0) [[likely]]
        return estimate;
    return estimate + (past_half + (estimate & 1) > 0 ? with_sign_of(1, remainder ^ divisor) : 0);
}

std::int64_t high_product(std::int64_t left, std::int64_t right) {
    return static_cast<std::int64_t>(Int128{left} * right >> 64);
}

}  // namespace

std::strong_ordering compare_scaled(Number left, Number right) {
    const Decimal first = normalized(left);
    const Decimal second = normalized(right);
    if (first.scale == second.scale || sign_of(first.coefficient) != sign_of(second.coefficient)) {
        return first.coefficient <=> second.coefficient;
    }
    return first.coefficient < 0 ? second.scale <=> first.scale : first.scale <=> second.scale;
}

Outcome add_scaled(Number y, Number x) {
    Decimal coarse = decimal(y);
    Decimal fine = decimal(x);
    if (coarse.scale < fine.scale) std::swap(coarse, fine);
    const int gap = coarse.scale - fine.scale;
    if (gap <= max_word_digits && magnitude(coarse.coefficient) <= ten_to[max_word_digits - gap]) {
        return rounded(Decimal{coarse.coefficient * ten_to[gap] + fine.coefficient, fine.scale});
    }
    return rounded(wide(y) + wide(x));
}

Outcome multiply_scaled(Number y, Number x) {
    if (y.is_zero() || x.is_zero()) return {};
    const Decimal left = normalized(y);
    const Decimal right = normalized(x);
    // The product ÷ 2^18, and then the product ÷ 10^places with 16 bits after the point.
    const std::int64_t top = high_product(left.coefficient << 23, right.coefficient << 23);
    constexpr auto long_top = static_cast<std::int64_t>(wide_ten_to[23] >> 18);
    constexpr auto short_factor = static_cast<std::int64_t>((Int128{1} << 98) / ten_to[11]);
    const bool is_long = magnitude(top) >= long_top;
    const int places = is_long ? 12 : 11;
    const std::int64_t fixed = high_product(top, is_long ? short_factor / 10 : short_factor);
    const std::int64_t estimate = (fixed + (1 << 15)) >> 16;
    const std::int64_t remainder =
        small_difference(left.coefficient, right.coefficient, estimate, ten_to[places]);
    return pack(corrected(estimate, remainder, ten_to[places]), left.scale + right.scale + places);
}

Outcome divide(Number y, Number x) {
    if (x.is_zero()) return failure(MathError::divide_by_zero);
    if (y.is_zero()) return {};
    const Decimal top = normalized(y);
    const Decimal bottom = normalized(x);
    const int places = magnitude(top.coefficient) < magnitude(bottom.coefficient) ? 12 : 11;
    const std::int64_t estimate =
        std::llrint(static_cast<double>(top.coefficient) * static_cast<double>(ten_to[places]) /
                    static_cast<double>(bottom.coefficient));
    const std::int64_t remainder =
        small_difference(top.coefficient, ten_to[places], estimate, bottom.coefficient);
    return pack(corrected(estimate, remainder, bottom.coefficient),
                top.scale - bottom.scale - places);
}

Outcome square_root(Number x) {
    if (x.is_negative()) return failure(MathError::sqrt_of_negative);
    if (x.is_zero()) return {};
    const Decimal square = normalized(x);
    const int places = 12 - (square.scale & 1);
    std::int64_t root = std::llrint(
        std::sqrt(static_cast<double>(square.coefficient) * static_cast<double>(ten_to[places])));
    const std::int64_t remainder = small_difference(square.coefficient, ten_to[places], root, root);
    if (remainder > root || remainder <= -root) [[unlikely]]
        root += sign_of(remainder);
    return pack(root, (square.scale - places) >> 1);
}

std::int64_t truncated(Number x) {
    if (x.is_small_integer()) return x.word();
    const auto [coefficient, scale] = decimal(x);
    if (scale <= -Number::digits) return 0;
    if (scale > 0) return with_sign_of(Number::coefficient_limit, coefficient);
    return with_sign_of(drop_digits(magnitude(coefficient), -scale), coefficient);
}

Outcome integer_part(Number x) { return {is_integer(x) ? x : Number::integer(truncated(x))}; }

Outcome fractional_part(Number x) {
    if (is_integer(x)) return {};
    const auto [coefficient, scale] = decimal(x);
    if (scale <= -Number::digits) return {x};
    const std::int64_t size = magnitude(coefficient);
    const std::int64_t fraction = size - drop_digits(size, -scale) * ten_to[-scale];
    const int missing = Number::digits - digit_count(fraction);
    return {Number::scaled(with_sign_of(fraction * ten_to[missing], coefficient), scale - missing)};
}

Outcome percent(Number y, Number x) { return rounded(shifted(product(y, x), -2)); }

Outcome percent_change(Number y, Number x) {
    if (y.is_zero()) return failure(MathError::divide_by_zero);
    return quotient(shifted(wide(x) + wide(-y), 2), y);
}

}  // namespace hp32
