#include "emulator/number/arithmetic.h"

#include <algorithm>
#include <cmath>
#include <optional>
#include <utility>

#include "emulator/number/binary.h"
#include "emulator/number/method/long.h"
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

std::int64_t high_product(std::int64_t left, std::int64_t right) {
    return static_cast<std::int64_t>(Int128{left} * right >> 64);
}

/// An estimate keeps this many bits after the point until it is rounded.
constexpr int spare_bits = 16;

std::int64_t without_spare_bits(std::int64_t fixed) {
    return (fixed + (1 << (spare_bits - 1))) >> spare_bits;
}

/// 10^-n, with 62 bits after the point.
constexpr auto tenths = [] {
    std::array<std::int64_t, ten_to.size()> table{};
    for (std::size_t n = 0; n < table.size(); ++n) table[n] = (std::int64_t{1} << 62) / ten_to[n];
    return table;
}();

/// Adds operands of 12 digits each. The sum usually has the scale of the larger.
[[gnu::always_inline]] inline Outcome add_normalized(Decimal larger, Decimal smaller) {
    const int gap = larger.scale - smaller.scale;
    if (gap > Number::digits + 1) return pack(larger.coefficient, larger.scale);
    const std::int64_t part =
        without_spare_bits(high_product(smaller.coefficient << (spare_bits + 2), tenths[gap]));
    const std::int64_t estimate = larger.coefficient + part;
    const std::int64_t remainder = smaller.coefficient - part * ten_to[gap];
    const std::int64_t size = magnitude(estimate);
    if (size > least_coefficient && size < Number::coefficient_limit) [[likely]] {
        return pack(corrected(estimate, remainder, ten_to[gap]), larger.scale);
    }
    // Six more digits hold a near sum exactly, and tell a far one from a tie.
    constexpr int guard = 6;
    const int shift = std::min(gap, guard);
    const std::int64_t kept = gap > guard ? remainder / ten_to[gap - guard] : remainder;
    const bool is_cut = kept * ten_to[gap - shift] != remainder;
    const std::int64_t tail = is_cut && kept % 2 == 0 ? kept + sign_of(remainder) : kept;
    return rounded(Decimal{estimate * ten_to[shift] + tail, larger.scale - shift});
}

/// The sum, if the integer only changes some of the other operand's leading digits.
std::optional<Number> add_in_place(Number x, std::int64_t integer) {
    const auto [coefficient, scale] = decimal(x);
    if (scale >= 0 || scale <= -Number::digits ||
        magnitude(integer) >= ten_to[Number::digits + scale]) {
        return std::nullopt;
    }
    const std::int64_t sum = coefficient + integer * ten_to[-scale];
    return has_twelve_digits(sum) ? std::optional{Number::scaled(sum, scale)} : std::nullopt;
}

/// The exact remainder of y ÷ x that has the sign of y. Requires x ≠ 0.
Wide truncated_remainder(Number y, Number x) {
    if (size_of(y) < size_of(x)) return wide(y);
    const Decimal top = normalized(y);
    const Decimal bottom = normalized(x);
    const auto left = static_cast<std::int64_t>(shifted_modulo(
        magnitude(top.coefficient), top.scale - bottom.scale, magnitude(bottom.coefficient)));
    return {with_sign_of(left, top.coefficient), bottom.scale};
}

/// The exact remainder that has the sign of x.
Wide remainder_of_floor(Number y, Number x) {
    const Wide left = truncated_remainder(y, x);
    return sign_of(left.coefficient) == -sign_of(x.coefficient()) ? left + wide(x) : left;
}

}  // namespace

std::strong_ordering compare_scaled(Number left, Number right) {
    // Twelve places put any coefficient but zero beyond all others, so a wider gap adds nothing.
    const int gap = std::clamp(left.scale() - right.scale(), -Number::digits, Number::digits);
    return Int128{left.coefficient()} * ten_to[std::max(gap, 0)] <=>
           Int128{right.coefficient()} * ten_to[std::max(-gap, 0)];
}

Outcome add_scaled(Number y, Number x) {
    if (y.is_small_integer()) std::swap(y, x);
    if (x.is_small_integer()) {
        if (x.is_zero()) return {y};
        if (const std::optional<Number> sum = add_in_place(y, x.word())) return {*sum};
    }
    Decimal larger = normalized(y);
    Decimal smaller = normalized(x);
    if (larger.scale < smaller.scale) std::swap(larger, smaller);
    return add_normalized(larger, smaller);
}

Outcome multiply_scaled(Number y, Number x) {
    if (y.is_zero() || x.is_zero()) return {};
    const Decimal left = normalized(y);
    const Decimal right = normalized(x);
    // The product ÷ 2^18, and then the product ÷ 10^places with the spare bits.
    const std::int64_t top = high_product(left.coefficient << 23, right.coefficient << 23);
    constexpr auto long_top = static_cast<std::int64_t>(wide_ten_to[23] >> 18);
    constexpr auto short_factor =
        static_cast<std::int64_t>((Int128{1} << (64 + 18 + spare_bits)) / ten_to[11]);
    const bool is_long = magnitude(top) >= long_top;
    const int places = is_long ? 12 : 11;
    const std::int64_t fixed = high_product(top, is_long ? short_factor / 10 : short_factor);
    const std::int64_t estimate = without_spare_bits(fixed);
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
        std::llrint(static_cast<double>(top.coefficient) / static_cast<double>(bottom.coefficient) *
                    double_power_of_ten(places));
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
        std::sqrt(static_cast<double>(square.coefficient) * double_power_of_ten(places)));
    const std::int64_t remainder = small_difference(square.coefficient, ten_to[places], root, root);
    if (remainder > root || remainder <= -root) {
        [[unlikely]] root += sign_of(remainder);
    }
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
    const Decimal full = padded({with_sign_of(fraction, coefficient), scale});
    return {Number::scaled(full.coefficient, full.scale)};
}

Outcome signum(Number x) { return {Number::integer(sign_of(x.coefficient()))}; }

Outcome greatest_integer(Number x) {
    return {is_integer(x) ? x : Number::integer(truncated(x) - (x.is_negative() ? 1 : 0))};
}

Outcome floored_quotient(Number y, Number x) {
    if (x.is_zero()) return failure(MathError::divide_by_zero);
    if (size_of(y) < size_of(x)) {
        return {sign_of(y.coefficient()) == -sign_of(x.coefficient()) ? -one : Number{}};
    }
    return quotient(wide(y) + -remainder_of_floor(y, x), x);
}

Outcome truncated_quotient(Number y, Number x) {
    if (x.is_zero()) return failure(MathError::divide_by_zero);
    return quotient(wide(y) + -truncated_remainder(y, x), x);
}

Outcome floored_remainder(Number y, Number x) {
    return x.is_zero() ? failure(MathError::divide_by_zero) : rounded(remainder_of_floor(y, x));
}

Outcome percent(Number y, Number x) { return rounded(shifted(product(y, x), -2)); }

Outcome percent_change(Number y, Number x) {
    if (y.is_zero()) return failure(MathError::divide_by_zero);
    const method::Long base = method::to_long(y);
    const method::Long change = chopped_sum(method::to_long(x), -base);
    const method::Long share = change / base;
    const bool is_exact =
        chopped_sum(change, base) == method::to_long(x) && is_exact_product(change, share, base);
    return rounded(share * method::chopped(100), is_exact);
}

}  // namespace hp32
