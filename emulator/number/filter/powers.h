#pragma once

#include "emulator/number/filter/estimate.h"

// Each band adds up the worst that the steps of the method can do, in chops.
namespace hp32::filter {

/// Requires 0 < x. From 1 to 10, the first quotient, the factors and the result lose 1, 0.4 and 1.
/// Further out, a rounded ln 10 and a missing correction can add 1.
inline Estimate natural_log(Number x) { return within({-2.7, 1.2}, log(x)); }

/// The division by the rounded ln 10 loses up to 1.2 more.
inline Estimate common_log(Number x) { return within({-3.9, 1.1}, log(x) * (1 / ln_ten)); }

/// The uncorrected rest loses 0.5, the steps 0.3 and the result 1. A reciprocal reverses them.
inline constexpr Band exponential_band{-2.1, 2.1};

/// e^(x × factor), with 12 digits before the point. Six roundings may have gone into the product.
inline Estimate exponential_of_product(double x, double factor) {
    const auto [digits, scale] = antilog_of_rows(x * (factor * rows_per_e));
    return widened(within(exponential_band, digits, scale), {-0.07, 0.07}, digits * (x * factor));
}

inline Estimate exponential(Number x) {
    return exponential_of_product(static_cast<double>(x.coefficient()), tag_factors[x.tag()]);
}

inline Estimate exponential(Decimal x) {
    if (magnitude(x.scale) > double_power_limit) return {};
    return exponential_of_product(static_cast<double>(x.coefficient), double_power_of_ten(x.scale));
}

/// Adds the errors in x × ln y, which the exponential turns into shares of the result. Those of
/// the logarithm are a chop, 0.2 from ln 10, and a part that stops growing at 2E-14.
inline Estimate with_errors_of_log(const Estimate& power, double log_y, double x, Band product) {
    const double fixed = std::min(1.7 * std::abs(log_y), 2.2);
    return widened(
        widened(power, {product.low - 1.05, product.high + 0.25}, power.value * (log_y * x)),
        {-1, 1}, power.value * (fixed * x));
}

/// Both require 0 < y, and give 12 digits before the point.
inline Estimate power(Number y, Number x) {
    const double log_y = log(y);
    return with_errors_of_log(exponential_of_product(log_y, value_of(x)), log_y, value_of(x),
                              {-1, 0});
}

inline Estimate root(Number y, Number x) {
    const double log_y = log(y);
    const double exponent = 1 / value_of(x);
    return with_errors_of_log(exponential_of_product(log_y, exponent), log_y, exponent, {-2, 0});
}

/// For these exponents, repeated squaring is quicker than a logarithm.
inline bool is_squared(Number x) { return static_cast<std::uint64_t>(x.word()) <= 32; }

/// Requires 0 < y and `is_squared(x)`.
inline Estimate whole_power(Number y, Number x) {
    const auto count = static_cast<int>(x.word());
    double square = value_of(y);
    // The bits of a double are its logarithm, within 0.03. That and the roundings add 0.2 a factor.
    const double rough_log =
        static_cast<double>(std::bit_cast<std::int64_t>(square) >> 32) * (ln_two * 0x1p-20) -
        (1023 * ln_two - 0.03);
    double value = count % 2 != 0 ? square : 1;
    for (int rest = count / 2; rest != 0; rest /= 2) {
        square *= square;
        if (rest % 2 != 0) value *= square;
    }
    return widened(with_errors_of_log(within(exponential_band, value), rough_log, count, {-1, 0}),
                   {-0.2, 0.2}, value * count);
}

}  // namespace hp32::filter
