#include "emulator/number/approximate.h"

#include <algorithm>
#include <limits>

#include "emulator/number/doubles.h"
#include "emulator/number/rounding.h"

namespace hp32 {
namespace {

using DoubleLimits = std::numeric_limits<double>;

/// value × 10^exponent, where the power itself may be out of range.
double times_ten_to(double value, int exponent) {
    const int first = std::clamp(exponent, -double_power_limit, double_power_limit);
    const int second = std::clamp(exponent - first, -double_power_limit, double_power_limit);
    // Small powers are exact, but their reciprocals are not.
    return (first < 0 ? value / double_power_of_ten(-first) : value * double_power_of_ten(first)) *
           double_power_of_ten(second);
}

}  // namespace

double to_double(Number x) {
    if (x.is_small_integer()) return static_cast<double>(x.word());
    const double size =
        std::clamp(times_ten_to(static_cast<double>(magnitude(x.coefficient())), x.scale()),
                   DoubleLimits::min(), DoubleLimits::max());
    return x.is_negative() ? -size : size;
}

Number nearest_number(double value) {
    const double size = std::abs(value);
    if (size > DoubleLimits::max()) return overflowed(value < 0).value;
    if (!(size >= DoubleLimits::min())) return {};
    int scale = decade_of_binade(binade_of(value)) - Number::digits + 1;
    if (times_ten_to(size, -scale) >= Number::coefficient_limit) ++scale;
    return pack(nearest_integer(times_ten_to(value, -scale)), scale).value;
}

}  // namespace hp32
