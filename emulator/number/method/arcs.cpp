#include "emulator/number/method/arcs.h"

#include "emulator/number/method/levels.h"
#include "emulator/number/method/rotation.h"

namespace hp32::method {
namespace {

constexpr Long grad{157'079'632'679'490, -2};
constexpr Long right_radians{157'079'632'679'490, 0};

Long right_angle(AngleMode mode) {
    if (mode == AngleMode::radians) return right_radians;
    return chopped(mode == AngleMode::degrees ? 90 : 100);
}

Long half_turn(AngleMode mode) {
    if (mode == AngleMode::radians) return {314'159'265'358'979, 0};
    return chopped(mode == AngleMode::degrees ? 180 : 200);
}

/// Turns the point (1, slope) down to the axis and adds up the turns. Requires 0 ≤ slope ≤ 1.
Long small_arc_tangent(Long slope) {
    if (slope == long_one) return {785'398'163'397'448, -1};
    if (slope.is_zero() || slope.exponent < -last_level) return slope;
    const int first = -slope.exponent;
    Steps steps;
    Units x = Long::least_mantissa;
    Units y = slope.mantissa;
#pragma GCC unroll 8
    for (int level = 1; level < level_count; ++level) {
        if (level < first) continue;
        Units count = 0;
        for (; y >= x; ++count) {
            const Units gain = y / units_ten_to[2 * static_cast<std::size_t>(level)];
            y -= x;
            x += gain;
        }
        steps.counts[level] = count;
        y *= 10;
    }
    steps.rest = static_cast<Units>(Unsigned128{y} * Units{Long::least_mantissa} / x);
    return from_units(total_of(steps, angle_steps, first) / 10, first - 1);
}

/// The arctangent of a slope that is not negative, or else its complement, in radians.
Long arc_of_slope(Long slope, bool complement) {
    const bool is_steep = !slope.is_zero() && slope.exponent >= 0;
    const Long arc = small_arc_tangent(is_steep ? long_one / slope : slope);
    return complement != is_steep ? chopped_sum(right_radians, -arc) : arc;
}

/// The same for a sine.
Long arc_of_sine(Long sine, bool complement) {
    if (sine == long_one) return arc_of_slope({}, !complement);
    const Long cosine = square_root(chopped_sum(long_one, sine) * chopped_sum(long_one, -sine));
    return arc_of_slope(sine / cosine, complement);
}

/// A familiar angle is rounded at once, so that a formula goes on with exactly 30 or 45.
Long in_mode(Long radians, AngleMode mode, bool is_familiar) {
    if (mode == AngleMode::radians) return radians;
    const Long angle = radians / (mode == AngleMode::degrees ? degree : grad);
    return is_familiar ? shortened(angle) : angle;
}

bool is_familiar_sine(Long x) {
    return x.is_zero() || x.size() == long_half || x.size() == long_one;
}

}  // namespace

Long arc_sine(Long x, AngleMode mode) {
    return negated_if(x.is_negative(),
                      in_mode(arc_of_sine(x.size(), false), mode, is_familiar_sine(x)));
}

Long arc_cosine(Long x, AngleMode mode) {
    const Long arc = arc_of_sine(x.size(), !x.is_negative());
    return in_mode(x.is_negative() ? chopped_sum(right_radians, arc) : arc, mode,
                   is_familiar_sine(x));
}

Long arc_tangent(Long x, AngleMode mode) {
    const bool is_diagonal = x.size() == long_one;
    const Long arc = is_diagonal ? small_arc_tangent(long_one) : arc_of_slope(x.size(), false);
    return negated_if(x.is_negative(), in_mode(arc, mode, is_diagonal));
}

Long angle_of(Long y, Long x, AngleMode mode) {
    if (x.is_zero()) return y.is_zero() ? Long{} : negated_if(y.is_negative(), right_angle(mode));
    const Long arc = arc_tangent(y / x, mode);
    return x.is_negative() ? chopped_sum(arc, negated_if(y.is_negative(), half_turn(mode))) : arc;
}

}  // namespace hp32::method
