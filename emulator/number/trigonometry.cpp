#include "emulator/number/trigonometry.h"

#include "emulator/number/angles.h"
#include "emulator/number/formulas.h"

namespace hp32 {
namespace {

template <class Real>
Ball<Real> in_mode(Tier<Real> tier, const Ball<Real>& radians, AngleMode mode) {
    if (mode == AngleMode::radians) return radians;
    return radians * (mode == AngleMode::degrees ? tier.over_pi(180) : tier.over_pi(200));
}

/// Evaluates a formula that gives radians.
template <class Formula>
Outcome evaluate_angle(AngleMode mode, Formula formula) {
    return evaluate([=](auto tier) { return in_mode(tier, formula(tier), mode); });
}

bool is_odd_right_angle(Number x, AngleMode mode) {
    if (mode == AngleMode::radians || !is_integer(x)) return false;
    const auto [quarters, rest] = reduce_exactly(x, right_angle(mode));
    return rest.coefficient == 0 && quarters % 2 != 0;
}

bool is_beyond_one(Number x) { return exponent_of(x) >= 0 && magnitude(x.word()) > 1; }

}  // namespace

Outcome sine(Number x, AngleMode mode) {
    return evaluate([=](auto tier) { return sine_of(reduce(tier, x, mode)); });
}

Outcome cosine(Number x, AngleMode mode) {
    return evaluate([=](auto tier) { return cosine_of(reduce(tier, x, mode)); });
}

Outcome tangent(Number x, AngleMode mode) {
    if (is_odd_right_angle(x, mode)) return failure(MathError::invalid_data);
    return evaluate([=](auto tier) { return tangent_of(reduce(tier, x, mode)); });
}

Outcome arc_sine(Number x, AngleMode mode) {
    if (is_beyond_one(x)) return failure(MathError::invalid_data);
    return evaluate_angle(mode, [=](auto tier) {
        if (x.is_small_integer()) return angle_of(tier, x, Number{});
        return atan(tier(x) / sqrt(tier.less_one(x) * tier.less_one(-x)));
    });
}

Outcome arc_cosine(Number x, AngleMode mode) {
    if (is_beyond_one(x)) return failure(MathError::invalid_data);
    return evaluate_angle(mode, [=](auto tier) {
        if (x == -one) return tier.pi_times(1, 1);
        return twice(atan(sqrt(tier.less_one(x) / tier.less_one(-x))));
    });
}

Outcome arc_tangent(Number x, AngleMode mode) {
    return evaluate_angle(mode, [=](auto tier) { return atan(tier(x)); });
}

PairOutcome to_polar(Number y, Number x, AngleMode mode) {
    return evaluate([=]<class Real>(Tier<Real> tier) {
        return BallPair<Real>{sqrt(squared_distance(tier, y, x)),
                              in_mode(tier, angle_of(tier, y, x), mode)};
    });
}

PairOutcome to_rectangular(Number angle, Number radius, AngleMode mode) {
    return evaluate([=](auto tier) { return point_at(reduce(tier, angle, mode), tier(radius)); });
}

}  // namespace hp32
