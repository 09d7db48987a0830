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

/// The most that chopping takes from a value, in chops of 1: the power of ten that it starts with.
inline double chopping_of(double value) {
    const double least_in_next_binade =
        least_coefficient / binade_factors[(binade_of(value) + 1) % binade_count];
    return std::copysign(std::min(least_in_next_binade, std::abs(value)), value);
}

/// Adds the errors in x × ln y, which the exponential turns into shares of the result. The
/// logarithm and the product are chopped. Before that, the logarithm gains up to 0.2 from the
/// rounded ln 10, and has a part that stops growing at 2E-14.
inline Estimate with_errors_of_log(const Estimate& power, double log_y, double x) {
    const double product = log_y * x;
    const double fixed = std::min(1.7 * std::abs(log_y), 2.2) * x;
    const Estimate errors = widened(widened(widened({0}, {-0.05, 0.25}, product), {-1, 1}, fixed),
                                    {-1, 0}, chopping_of(log_y) * x + chopping_of(product));
    return {power.value, power.bias + errors.bias * power.value,
            power.margin + errors.margin * power.value, power.scale};
}

/// Both require 0 < y, and give 12 digits before the point.
inline Estimate power(Number y, Number x) {
    const double log_y = log(y).value;
    return with_errors_of_log(exponential_of_product(log_y, value_of(x)), log_y, value_of(x));
}

/// The exponent 1 ÷ x is chopped too.
inline Estimate root(Number y, Number x) {
    const double log_y = log(y).value;
    const double exponent = 1 / value_of(x);
    const Estimate power =
        with_errors_of_log(exponential_of_product(log_y, exponent), log_y, exponent);
    return widened(power, {-1, 0}, power.value * (log_y * exponent));
}

/// For these exponents, repeated squaring is quicker than a logarithm.
inline bool is_squared(Number x) { return static_cast<std::uint64_t>(x.word()) <= 32; }

/// Requires 0 < y and `is_squared(x)`.
inline Estimate whole_power(Number y, Number x) {
    const auto count = static_cast<int>(x.word());
    double square = value_of(y);
    // The bits of a double are its logarithm, within 0.03. That and the roundings add 0.25 a
    // factor.
    const double rough_log =
        static_cast<double>(std::bit_cast<std::int64_t>(square) >> 32) * (ln_two * 0x1p-20) -
        (1023 * ln_two - 0.03);
    double value = count % 2 != 0 ? square : 1;
    for (int rest = count / 2; rest != 0; rest /= 2) {
        square *= square;
        if (rest % 2 != 0) value *= square;
    }
    return widened(with_errors_of_log(within(exponential_band, value), rough_log, count),
                   {-0.25, 0.25}, value * count);
}

}  // namespace hp32::filter
