#pragma once

#include "emulator/number/filter/powers.h"

// Each band adds up the worst that the steps of the method can do, in chops.
namespace hp32::filter {

struct Hyperbola {
    Estimate sine;
    Estimate cosine;

    /// The errors of the sine count less and less, as the cosine shares them.
    [[nodiscard]] Estimate tangent() const {
        const double value = sine.value / cosine.value;
        return widened(within({-1.8, 1.3}, value), {-5.6, 2.5}, value * (1 - std::abs(value)));
    }
};

/// eˣ - 1 is out by -1.6 to 0.3 and 1 + e⁻ˣ by -1 to 1.2. Two products lose 1.5, and the sum that
/// makes the cosine adds -1 to 0.5.
inline Hyperbola hyperbola_at(Number x) {
    const double value = value_of(x);
    if (!(std::abs(value) < 300)) return {};
    const auto [digits, scale] = antilog_of_rows(value * rows_per_e);
    const double rising = digits * double_power_of_ten(scale);
    const double cosine = (rising + 1 / rising) / 2;
    double sine = (rising - 1 / rising) / 2;
    if (std::abs(value) < 0.5) {
        // The difference would cancel.
        double series = 1;
#pragma GCC unroll 6
        for (int n = 13; n > 1; n -= 2) {
            series = 1 + series * (value * value * (1.0 / (n * (n - 1))));
        }
        sine = value * series;
    }
    constexpr Band roundings{-0.07, 0.07};
    return {widened(within({-4.5, 1.9}, sine), roundings, sine * value),
            widened(within({-5.4, 2.3}, cosine), roundings, cosine * value)};
}

/// factor × ln(1 + x), where x is out by up to 4. From 0.1, the method chops 1 + x.
inline Estimate inverse_hyperbolic(double x, double factor) {
    return widened(within({-7.7, 5.4}, log_of_one_plus(x) * factor), {-1, 0},
                   x > 0.099 ? factor : 0);
}

inline Estimate inverse_hyperbolic_sine(Number x) {
    const double value = value_of(x);
    const double square = value * value;
    return inverse_hyperbolic(square / (std::sqrt(square + 1) + 1) + std::abs(value),
                              std::copysign(1.0, value));
}

/// Requires 1 ≤ x.
inline Estimate inverse_hyperbolic_cosine(Number x) {
    const double excess = value_of_sum(x, -1);
    return inverse_hyperbolic(std::sqrt((excess + 2) * excess) + excess, 1);
}

/// Requires |x| < 1.
inline Estimate inverse_hyperbolic_tangent(Number x) {
    const double value = value_of(x);
    return inverse_hyperbolic(2 * std::abs(value) / value_of_sum(-size_of(x), 1),
                              std::copysign(0.5, value));
}

}  // namespace hp32::filter
