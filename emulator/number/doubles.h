#pragma once

#include <array>
#include <cmath>
#include <limits>

#include "emulator/number/digits.h"

// Powers of ten and wide integers in the hardware's floating-point types.
namespace hp32 {

inline constexpr int double_power_limit = 300;

/// Worked to 120 bits, so that each is the nearest double.
inline constexpr auto double_powers = [] {
    std::array<double, 2 * double_power_limit + 1> table{};
    for (const int direction : {-1, 1}) {
        constexpr Unsigned128 least = Unsigned128{1} << 120;
        Unsigned128 bits = least;
        double unit = 1;
        for (int exponent = 0; exponent <= double_power_limit; ++exponent) {
            table[double_power_limit + direction * exponent] =
                static_cast<double>(bits) * 0x1p-120 * unit;
            bits = direction > 0 ? bits * 10 : bits / 10;
            for (; bits >= 2 * least; bits /= 2) unit *= 2;
            for (; bits < least; bits *= 2) unit /= 2;
        }
    }
    return table;
}();

/// 10^exponent, within one rounding. Requires |exponent| ≤ `double_power_limit`.
constexpr double double_power_of_ten(int exponent) {
    return double_powers[exponent + double_power_limit];
}

inline constexpr double unknown = std::numeric_limits<double>::quiet_NaN();

/// 10^scale for each `Number::tag`, or NaN beyond 10^±70.
extern const std::array<double, Number::tag_count> tag_factors;

/// x within two roundings, or NaN for a size that is not from 1E-59 to 1E82. A quotient of two
/// products of such values cannot overflow.
inline double value_of(Number x) {
    return static_cast<double>(x.coefficient()) * tag_factors[x.tag()];
}

/// The coefficient that 1 would have at the scale of x, or NaN likewise.
inline double one_at_scale_of(Number x) { return tag_factors[-x.tag() & (Number::tag_count - 1)]; }

/// Adding this leaves the nearest integer in the low bits of a double.
inline constexpr double integer_maker = 0x1.8p52;

/// Ties go to even. Requires a size below 2^51.
constexpr std::int64_t nearest_integer(double value) {
    return std::bit_cast<std::int64_t>(value + integer_maker) -
           std::bit_cast<std::int64_t>(integer_maker);
}

constexpr double nearest_whole(double value) { return value + integer_maker - integer_maker; }

/// The exponent field of a double.
constexpr int binade_of(double value) {
    return static_cast<int>(std::bit_cast<std::uint64_t>(value) << 1 >> 53);
}

inline constexpr int binade_count = 2048;

/// The decimal exponent of the least value in a binade.
constexpr int decade_of_binade(int binade) { return (binade - 1023) * 315'653 >> 20; }

/// What gives that value 12 digits before the point, or NaN beyond 10^±140.
extern const std::array<double, binade_count> binade_factors;

/// A value is `digits` × 10^scale, with 12 digits before the point, and `factor` is 10^-scale.
struct Scaling {
    double digits = 0;
    double factor = 0;
    int scale = 0;
};

/// Within two roundings. The digits are NaN for zero and for sizes beyond 10^±140.
inline Scaling scaling_of(double value, int binade) {
    const int scale = decade_of_binade(binade) - Number::digits + 1;
    const double factor = binade_factors[binade];
    if (std::abs(value * factor) >= Number::coefficient_limit) {
        const double tenth = double_power_of_ten(-scale - 1);
        return {value * tenth, tenth, scale + 1};
    }
    return {value * factor, factor, scale};
}
inline Scaling scaling_of(double value) { return scaling_of(value, binade_of(value)); }

}  // namespace hp32
