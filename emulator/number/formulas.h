#pragma once

#include "emulator/number/tiers.h"
#include "emulator/number/trigonometry.h"

// The parts of formulas that several functions share, arranged to avoid cancellation.
namespace hp32 {

/// Requires 0 < x.
template <class Real>
Ball<Real> log_of(Tier<Real> tier, Number x) {
    const auto [coefficient, scale] = decimal(x);
    const bool is_near_one = (scale == -12 && coefficient > 970'000'000'000) ||
                             (scale == -11 && coefficient < 103'000'000'000);
    return is_near_one ? log1p(tier.less_one(x)) : log(tier(x));
}

template <class Real>
struct Hyperbola {
    Ball<Real> sine;
    Ball<Real> cosine;
};

template <class Real>
Hyperbola<Real> hyperbola_at(Tier<Real> tier, Number x) {
    const Ball<Real> size = tier(size_of(x));
    const Ball<Real> unit = tier.whole(1);
    const Ball<Real> excess = size.value < Real{0.125} ? expm1(size) : exp(size) - unit;
    const Ball<Real> growth = excess + unit;
    const Ball<Real> decay = unit / growth;
    return {negated_if(x.is_negative(), half(excess + excess * decay)), half(growth + decay)};
}

/// In degrees or grads.
constexpr int right_angle(AngleMode mode) { return mode == AngleMode::degrees ? 90 : 100; }

/// An angle as a count of right angles and what is left over.
template <class Rest>
struct Reduced {
    std::int64_t quarters = 0;
    Rest rest{};
};

/// Reduces degrees or grads exactly, to at most half a right angle.
inline Reduced<Decimal> reduce_exactly(Number x, int quarter) {
    auto [coefficient, scale] = decimal(x);
    if (scale < -Number::digits) return {0, {coefficient, scale}};
    if (scale > 0) {
        // From 1000 up, all powers of ten leave one remainder by 360, and from 10,000 up by 400.
        coefficient *= ten_to[std::min(scale, 4)];
        scale = 0;
    }
    const std::int64_t unit = quarter * ten_to[-scale];
    const std::int64_t quarters = (coefficient + with_sign_of(unit / 2, coefficient)) / unit;
    return {quarters, {coefficient - quarters * unit, scale}};
}

/// Entry n is the part of a turn in 10^-n radians, with 128 bits after the point.
inline constexpr auto turns_per_unit = [] {
    std::array<Unsigned128, Number::digits + 1> table{};
    table[0] = Unsigned128{0x28BE'60DB'9391'054A} << 64 | 0x7F09'D5F4'7D4D'3770;
    for (std::size_t n = 1; n < table.size(); ++n) table[n] = table[n - 1] / 10;
    return table;
}();

/// Reduces radians from their decimal digits, so that the rest keeps its accuracy however small.
/// Small angles need no reduction, and huge ones are left to the last tier.
template <class Real>
Reduced<Ball<Real>> reduce_radians(Tier<Real> tier, Number x) {
    if constexpr (!Tier<Real>::is_last) {
        const auto [coefficient, scale] = decimal(x);
        if (scale <= 0 && scale >= -Number::digits && coefficient != 0) {
            const Unsigned128 turns =
                turns_per_unit[-scale] * static_cast<Unsigned128>(coefficient);
            const auto quarters = static_cast<std::int64_t>(((turns >> 125) + 1) >> 1);
            const Int128 rest = static_cast<Int128>(turns << 2) >> 2;
            constexpr auto radians = static_cast<Real>(std::numbers::pi_v<long double> * 0x1p-127L);
            const Real value = Tier<Real>::approximately(rest) * radians;
            // The table's last bit is in doubt, once for each unit of the coefficient.
            return {quarters, {value, balls::roundings(value, 4) + Real{0x1p41} * radians}};
        }
    }
    return {0, tier(x)};
}

/// The rest is in radians.
template <class Real>
Reduced<Ball<Real>> reduce(Tier<Real> tier, Number x, AngleMode mode) {
    if (mode == AngleMode::radians) return reduce_radians(tier, x);
    const auto [quarters, rest] = reduce_exactly(x, right_angle(mode));
    const Ball<Real> unit =
        mode == AngleMode::degrees ? tier.pi_times(1, 180) : tier.pi_times(1, 200);
    return {quarters, tier(rest) * unit};
}

template <class Real>
Ball<Real> sine_of(const Reduced<Ball<Real>>& angle) {
    return negated_if((angle.quarters & 2) != 0,
                      (angle.quarters & 1) != 0 ? cos(angle.rest) : sin(angle.rest));
}

template <class Real>
Ball<Real> cosine_of(const Reduced<Ball<Real>>& angle) {
    return sine_of(Reduced<Ball<Real>>{angle.quarters + 1, angle.rest});
}

template <class Real>
BallPair<Real> point_at(const Reduced<Ball<Real>>& angle, const Ball<Real>& radius) {
    return {radius * cosine_of(angle), radius * sine_of(angle)};
}

/// The angle of the point (x, y), in (-π, π].
template <class Real>
Ball<Real> angle_of(Tier<Real> tier, Number y, Number x) {
    if (x.is_zero()) return tier.whole(sign_of(y.coefficient())) * tier.pi_times(1, 2);
    const Ball<Real> angle = atan(tier(y) / tier(x));
    return x.is_negative() ? angle + negated_if(y.is_negative(), tier.pi_times(1, 1)) : angle;
}

template <class Real>
Ball<Real> squared_distance(Tier<Real> tier, Number y, Number x) {
    return tier(x) * tier(x) + tier(y) * tier(y);
}

}  // namespace hp32
