#include "emulator/number/arithmetic.h"

#include <algorithm>
#include <cmath>
#include <optional>
#include <utility>

#include "emulator/number/doubles.h"
#include "emulator/number/method/long.h"
#include "emulator/number/rounding.h"
#include "emulator/number/wide.h"

// Products, quotients and roots are estimated to a small part of their last digit. That settles the
// rounding unless they are next to a tie, when they are worked exactly.
namespace hp32 {
namespace {

/// x as a tag and 12 digits, even if it is an integer. Requires x ≠ 0.
Number spread_out(Number x) {
    if (!x.is_small_integer()) return x;
    const Decimal full = padded({x.word(), 0});
    return Number::scaled(full.coefficient, full.scale);
}

/// The coefficient × 2^23, which fills a word and pushes the tag out of it.
std::int64_t raised_coefficient(Number x) { return x.word() << 23; }

/// A value with 16 bits after the point, which may be out by up to 3 in the last of them.
struct FixedPoint {
    std::int64_t bits = 0;

    [[nodiscard]] std::int64_t nearest() const { return (bits + 0x8004) >> 16; }
    [[nodiscard]] bool is_near_tie() const { return ((bits + 0x8004) & 0xFFFF) < 8; }
};

/// Four roundings move a double of 12 digits by less than 0.0005.
bool is_near_tie(double digits) { return std::abs(digits - nearest_whole(digits)) > 0.4995; }

[[gnu::noinline]] Outcome exact_sum(Number y, Number x) { return rounded(wide(y) + wide(x)); }
[[gnu::noinline]] Outcome exact_product(Number y, Number x) { return rounded(product(y, x)); }
[[gnu::noinline]] Outcome exact_quotient(Number y, Number x) { return quotient(wide(y), x); }

/// The sum of operands whose exponents are near enough for a word to hold it.
[[gnu::noinline, gnu::flatten]] Outcome near_sum(Number larger, Number smaller, std::int64_t gap) {
    const std::int64_t lined_up = larger.coefficient() * ten_to[gap];
    return rounded(Decimal{lined_up + smaller.coefficient(), smaller.tagged_scale()});
}

/// Requires operands that are spread out. The sum usually has the exponent of the larger.
Outcome add_ordered(Number larger, Number smaller) {
    constexpr int widest_gap = Number::digits + 1;
    static constexpr auto tenths = table_of<widest_gap + 1>(
        [](int gap) { return (std::int64_t{1} << (64 - 23 + 16)) / ten_to[gap]; });
    const std::int64_t gap = larger.tag() - smaller.tag();
    if (gap > widest_gap) return {canonical(larger.coefficient(), larger.tagged_scale())};
    const FixedPoint part{high_product(raised_coefficient(smaller), tenths[gap])};
    const std::int64_t sum = larger.coefficient() + part.nearest();
    if (is_inside_decade(sum) && !part.is_near_tie()) [[likely]] {
        return {canonical(sum, larger.tagged_scale())};
    }
    return gap <= max_word_digits - Number::digits ? near_sum(larger, smaller, gap)
                                                   : exact_sum(larger, smaller);
}

/// Requires that x is not a small integer.
[[gnu::noinline, gnu::flatten]] Outcome add_integer(Number x, Number integer) {
    // Often it only changes some leading digits.
    const auto places = static_cast<unsigned>(-x.scale());
    if (places - 1 < Number::digits - 1 &&
        magnitude(integer.word()) < ten_to[Number::digits - places]) {
        const std::int64_t sum = x.coefficient() + integer.word() * ten_to[places];
        if (is_inside_decade(sum)) return {Number::scaled(sum, x.tagged_scale())};
    }
    if (integer.is_zero()) return {x};
    const Number full = spread_out(integer);
    return x.tag() < full.tag() ? add_ordered(full, x) : add_ordered(x, full);
}

[[gnu::noinline]] std::strong_ordering exact_order(Number left, Number right) {
    return (wide(left) + -wide(right)).coefficient <=> 0;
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
    // Different numbers are much further apart than the roundings.
    const double excess = value_of(left) - value_of(right);
    if (excess > 0) return std::strong_ordering::greater;
    if (excess < 0) return std::strong_ordering::less;
    return left == right ? std::strong_ordering::equal : exact_order(left, right);
}

[[gnu::flatten]] Outcome add_scaled(Number y, Number x) {
    // The order of the words is that of the tags, and the small integers come first.
    if (y.word() < x.word()) std::swap(y, x);
    if (!x.is_small_integer()) return add_ordered(y, x);
    return y.is_small_integer() ? exact_sum(y, x) : add_integer(y, x);
}

[[gnu::flatten]] Outcome multiply_scaled(Number y, Number x) {
    if (y.is_zero() || x.is_zero()) return {};
    const Number left = spread_out(y);
    const Number right = spread_out(x);
    // The product of the coefficients ÷ 2^18. It has 23 digits, or 24 if it is long.
    const std::int64_t top = high_product(raised_coefficient(left), raised_coefficient(right));
    constexpr auto long_top = static_cast<std::int64_t>(wide_ten_to[23] >> 18);
    constexpr auto factor = static_cast<std::int64_t>((Int128{1} << (64 + 18 + 16)) / ten_to[11]);
    const int scale = left.tagged_scale() + right.tagged_scale();
    const auto finished = [&](FixedPoint digits, int places) {
        return digits.is_near_tie() ? exact_product(y, x) : pack(digits.nearest(), scale + places);
    };
    return magnitude(top) < long_top ? finished({high_product(top, factor)}, 11)
                                     : finished({high_product(top, factor / 10)}, 12);
}

[[gnu::flatten]] Outcome divide(Number y, Number x) {
    if (x.is_zero()) return failure(MathError::divide_by_zero);
    if (y.is_zero()) return {};
    const auto top = static_cast<double>(y.coefficient());
    const auto bottom = static_cast<double>(x.coefficient());
    // Subtracting their bits gives the binade of the quotient, without waiting for it.
    const auto bits_of = [](double value) { return std::bit_cast<std::uint64_t>(value); };
    const auto rough = std::bit_cast<double>(bits_of(top) - bits_of(bottom) + bits_of(1));
    Scaling ratio = scaling_of(top / bottom, binade_of(rough));
    if (magnitude(x.word()) <= 512) {
        // Such a quotient is a tie or at least 2^-10 from one, so rounding to 2^-10 finds the ties.
        ratio.digits = ratio.digits + integer_maker / 1024 - integer_maker / 1024;
    } else if (is_near_tie(ratio.digits)) [[unlikely]] {
        return exact_quotient(y, x);
    }
    return pack(nearest_integer(ratio.digits), ratio.scale + y.scale() - x.scale());
}

[[gnu::flatten]] Outcome square_root(Number x) {
    if (x.coefficient() <= 0) return x.is_zero() ? Outcome{} : failure(MathError::sqrt_of_negative);
    const Decimal square = normalized(x);
    const int places = Number::digits - (square.scale & 1);
    const double estimate =
        std::sqrt(static_cast<double>(square.coefficient) * double_power_of_ten(places));
    std::int64_t root = nearest_integer(estimate);
    if (is_near_tie(estimate)) [[unlikely]] {
        root = static_cast<std::int64_t>(estimate);
        if (square.coefficient * wide_ten_to[places] > Int128{root} * (root + 1)) ++root;
    }
    return {canonical(root, (square.scale - places) >> 1)};
}

std::int64_t truncated(Number x) {
    const auto [coefficient, scale] = decimal(x);
    if (scale >= 0) {
        return scale == 0 ? coefficient : with_sign_of(Number::coefficient_limit, coefficient);
    }
    return with_sign_of(whole_part_of(magnitude(coefficient), scale), coefficient);
}

[[gnu::flatten]] Outcome integer_part(Number x) {
    return {is_integer(x) ? x : Number::integer(truncated(x))};
}

[[gnu::flatten]] Outcome fractional_part(Number x) {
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
