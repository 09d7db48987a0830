#pragma once

#include "emulator/number/filter/estimate.h"

namespace hp32::filter {

/// total + term, where the term is a product and so has lost up to a chop. The result has 12 digits
/// before the point, and is known only if it has the exponent of the total.
inline Estimate running_total(Number total, double term) {
    const auto [coefficient, scale] = normalized(total);
    if (magnitude(scale) > double_power_limit) return {};
    const double step = term * double_power_of_ten(-scale);
    const double digits = static_cast<double>(coefficient) + step;
    if (!has_twelve_digits(digits)) return {};
    // The sum is lined up and chopped at the total's 15th digit, or else at the term's.
    return widened({digits, 0, 0.0011, scale}, {-1.6, 0.6}, step);
}

}  // namespace hp32::filter
