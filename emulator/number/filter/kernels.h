#pragma once

#include <algorithm>
#include <cmath>

#include "emulator/number/angle_mode.h"
#include "emulator/number/doubles.h"
#include "emulator/number/filter/tables.h"

// The true functions in `double`: a table and a few terms of Taylor's series. They use only the
// operations that IEEE 754 fixes to the bit, and are right to 2E-15 of the result. Each passes on
// NaN, and gives it for an argument that it does not cover.
namespace hp32::filter {

/// x + whole, which keeps its digits if the two nearly cancel.
inline double value_of_sum(Number x, double whole) {
    return (static_cast<double>(x.coefficient()) + whole * one_at_scale_of(x)) *
           tag_factors[x.tag()];
}

/// A result, and a rough value that is ready sooner and can meanwhile choose its exponent.
struct Result {
    double value = unknown;
    double rough = value;

    Result operator*(double factor) const { return {value * factor, rough * factor}; }
};

/// Requires 0 < x.
inline Result log(double x) {
    constexpr int row_shift = 52 - log_bits;
    const std::int64_t row = ((std::bit_cast<std::int64_t>(x) >> (row_shift - 1)) + 1) >> 1;
    const auto centre = std::bit_cast<double>(row << row_shift);
    const auto twos = static_cast<double>(((row + (1 << (log_bits - 1))) >> log_bits) - 1023);
    const double head = twos * ln_two + logs[row & ((1 << log_bits) - 1)];
    const double r = (x - centre) / centre;
    const double r2 = r * r;
    const double r4 = r2 * r2;
    return {(head + r + r2 * (r * (1.0 / 3) - 0.5)) + r4 * (r * 0.2 - 0.25 - r2 * (1.0 / 6)), head};
}

/// ln(1 + x). Requires -1 < x.
inline double log_of_one_plus(double x) {
    const double sum = 1 + x;
    return log(sum).value + (x - (sum - 1)) / sum;
}

/// Requires 0 < x.
inline Result log(Number x) {
    const double value = value_of(x);
    if (std::abs(value - 1) > 0.25) return log(value);
    return {log_of_one_plus(value_of_sum(x, -1))};
}

/// A value as 12 digits before the point, and a power of ten.
struct Digits {
    double digits = unknown;
    int scale = 0;
};

/// 10^(rows ÷ 512)
inline Digits antilog_of_rows(double rows) {
    if (!(std::abs(rows) < 0x1p28)) return {};
    constexpr double step = ln_ten / (1 << decade_bits);
    const double from_middle = rows - 0.5;
    const std::int64_t row = nearest_integer(from_middle);
    const double r = from_middle - nearest_whole(from_middle);
    const double r2 = r * r;
    const double tail =
        (step * step / 2 + r * (step * step * step / 6)) + r2 * (step * step * step * step / 24);
    const double middle = antilogs[row & ((1 << decade_bits) - 1)];
    return {(middle + middle * step * r) + middle * r2 * tail,
            static_cast<int>(row >> decade_bits) - Number::digits + 1};
}

/// The rows of `antilogs` in a factor of e.
inline constexpr double rows_per_e = (1 << decade_bits) / ln_ten;

struct Circle {
    Result sine;
    Result cosine;
};

/// Covers sizes from 1E-7 to 1E12. A result below 1E-6 may have lost digits.
inline Circle circle_at(Number angle, AngleMode mode) {
    const auto places = static_cast<unsigned>(-angle.scale());
    if (places >= angle_scales) return {};
    // Whole turns overflow, and are gone.
    const Unsigned128 turns = static_cast<Unsigned128>(Int128{angle.coefficient()}) *
                              turn_fractions[static_cast<int>(mode)][places];
    const std::uint64_t row =
        (static_cast<std::uint64_t>(turns >> 64) + (std::uint64_t{1} << (63 - turn_bits))) >>
        (64 - turn_bits);
    const double r = static_cast<double>(static_cast<std::int64_t>(turns >> (64 - turn_bits))) *
                     (2 * half_turn / (1 << turn_bits) * 0x1p-64);
    const double r2 = r * r;
    const auto turned = [&](double from, double towards) -> Result {
        const double step = towards * r;
        return {from + step - r2 * (from * 0.5 + step * (1.0 / 6)) +
                    r2 * r2 * (from * (1.0 / 24) + step * (1.0 / 120)),
                from + step};
    };
    const double y = sines[row];
    const double x = sines[row + quarter_rows];
    return {turned(y, x), turned(x, -y)};
}

/// Requires 0 ≤ slope ≤ 1.
inline Result small_arc_tangent(double slope) {
    constexpr double row_maker = integer_maker / slope_rows;
    const double raised = slope + row_maker;
    const double centre = raised - row_maker;
    const auto row = static_cast<std::uint32_t>(std::bit_cast<std::uint64_t>(raised));
    const double head = arcs[std::min<std::uint32_t>(row, slope_rows)];
    const double r = slope < 0.5 / slope_rows ? slope : (slope - centre) / (1 + slope * centre);
    const double r2 = r * r;
    return {head + r + r * r2 * (r2 * 0.2 - 1.0 / 3), head};
}

}  // namespace hp32::filter
