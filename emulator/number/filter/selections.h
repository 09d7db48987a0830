#pragma once

#include "emulator/number/filter/estimate.h"

namespace hp32::filter {

/// Beyond this many factors the band is seldom narrow enough.
inline constexpr int factor_limit = 60;

inline constexpr auto inverse_factorials = [] {
    std::array<double, factor_limit + 1> table{1};
    for (int n = 1; n <= factor_limit; ++n) table[n] = table[n - 1] / n;
    return table;
}();

/// n × (n - 1) × … for k factors.
inline double falling_product(std::int64_t n, std::int64_t k) {
    auto factor = static_cast<double>(n);
    double product = k % 2 != 0 ? factor-- : 1;
    for (std::int64_t pairs = k / 2; pairs > 0; --pairs, factor -= 2) {
        product *= factor * (factor - 1);
    }
    return product;
}

/// Each factor is chopped once. Both require 0 ≤ k ≤ n.
inline Estimate permutations(std::int64_t n, std::int64_t k) {
    if (k > factor_limit) return {};
    const double value = falling_product(n, k);
    return widened({value}, chopping, value * static_cast<double>(k));
}

/// Each factor is chopped twice.
inline Estimate combinations(std::int64_t n, std::int64_t k) {
    const std::int64_t count = std::min(k, n - k);
    if (count > factor_limit) return {};
    const double value = falling_product(n, count) * inverse_factorials[count];
    return widened({value}, chopping, value * static_cast<double>(2 * count));
}

/// True if the count is a small integer, and its band is so narrow that the method must round to
/// it.
inline bool is_exact_count(const Estimate& count) {
    return count.value < Number::coefficient_limit - 1 && count.margin < 20 * chop * count.value;
}

}  // namespace hp32::filter
