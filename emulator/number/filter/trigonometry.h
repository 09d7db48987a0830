#pragma once

#include "emulator/number/filter/estimate.h"

// Each band adds up the worst that the steps of the method can do, in chops.
//
// The rotation's y ÷ x is from 8 too low to 1.5 too high: the angle loses 1, y loses 1.1, nine
// steps that each leave x too high lose 6.7, and the unit taken from x adds 1 to 1.4.
namespace hp32::filter {

/// Nearer than this to an axis, the method and the kernel both keep fewer digits.
inline constexpr double least_sine = 0x1p-18;

/// A sine or a cosine. The errors of the slope count by the square of the other one, and the root
/// and the reciprocal add -1 to 2.
inline Estimate from_slope(Result result) {
    const double value = result.value;
    if (!(std::abs(value) > least_sine)) return {};
    const double weight = 1 - value * value;
    static constexpr std::array<Band, 2> slope_bands{Band{-1.5, 9.5}, Band{-8.2, 3}};
    return widened(within({-1.2, 2.2}, result), slope_bands[weight > 0.5 ? 1 : 0], value * weight);
}

inline Estimate sine(Circle circle) { return from_slope(circle.sine); }
inline Estimate cosine(Circle circle) { return from_slope(circle.cosine); }

inline Estimate tangent(Circle circle) {
    const double y = circle.sine.value;
    const double x = circle.cosine.value;
    if (!(std::abs(y * x) > least_sine)) return {};
    static constexpr std::array<Band, 2> bands{Band{-9.3, 1.8}, Band{-2.8, 8.3}};
    return within(bands[std::abs(y) > std::abs(x) ? 1 : 0],
                  Result{y / x, circle.sine.rough / circle.cosine.rough});
}

inline EstimatePair to_rectangular(Circle circle, const Estimate& radius) {
    return {radius * cosine(circle), radius * sine(circle)};
}

/// The methods find the arc to the nearest axis, then add right angles and divide by a degree.
struct AngleBands {
    Band of_arc;
    Band of_angle;
};

/// The direction of a point.
inline Estimate angle_of(double y, double x, AngleMode mode, AngleBands bands) {
    static constexpr std::array<double, 3> per_radian{180 / half_turn, 1, 200 / half_turn};
    // For each eighth of the upper half plane: shallow or steep, right or left.
    static constexpr std::array<double, 4> axes{0, half_turn / 2, half_turn, half_turn / 2};
    static constexpr std::array<double, 4> senses{1, -1, -1, 1};
    const double across = std::abs(x);
    const double up = std::abs(y);
    const int eighth = static_cast<int>(across < up) + 2 * static_cast<int>(x < 0);
    const double unit = std::copysign(per_radian[static_cast<int>(mode)], y);
    const Result arc =
        small_arc_tangent(std::min(up, across) / std::max(across, up)) * (senses[eighth] * unit);
    const double axis = axes[eighth] * unit;
    return widened(within(bands.of_angle, Result{axis + arc.value, axis + arc.rough}), bands.of_arc,
                   arc.value);
}

/// The steps of the arc lose 1.2 or gain 5.2, and a reciprocal before them loses 1. What follows
/// loses up to 1.4, and the rounded right angle adds 0.4.
inline Estimate arc_tangent(Number x, AngleMode mode) {
    return angle_of(value_of(x), 1, mode, {{-2.2, 5.2}, {-1.7, 0.7}});
}

/// The slope that comes from a sine is out by -1 to 2.1, or the reverse if it is steep.
inline constexpr Band arc_of_sine_band{-4.3, 7.3};

/// √(1 - x²) at the scale of x, where the difference is exact. Requires |x| ≤ 1.
inline double other_side(Number x) {
    const auto side = static_cast<double>(x.coefficient());
    return std::sqrt((one_at_scale_of(x) + side) * (one_at_scale_of(x) - side));
}

inline Estimate arc_sine(Number x, AngleMode mode) {
    return angle_of(static_cast<double>(x.coefficient()), other_side(x), mode,
                    {arc_of_sine_band, {-1.7, 0.7}});
}

/// A second right angle is added for a negative x, which loses 1 more.
inline Estimate arc_cosine(Number x, AngleMode mode) {
    return angle_of(other_side(x), static_cast<double>(x.coefficient()), mode,
                    {arc_of_sine_band, {-2.7, 0.7}});
}

/// The quotient y ÷ x loses 1 more, or gains it if it is steep. Taking the angle from a half turn
/// reverses its errors.
inline Estimate angle_of(Number y, Number x, AngleMode mode) {
    return angle_of(value_of(y), value_of(x), mode, {{-2.2, 6.2}, {-1.8, 1.1}});
}

inline double norm(double a, double b) { return a * a + b * b; }

/// The norm is out by -2 to 0.5, which the root halves, and the root itself loses 1.5.
inline EstimatePair to_polar(Number y, Number x, AngleMode mode) {
    return {within({-2.7, 0.5}, std::sqrt(norm(value_of(y), value_of(x)))), angle_of(y, x, mode)};
}

}  // namespace hp32::filter
