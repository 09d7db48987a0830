#pragma once

#include "emulator/number/tiers.h"
#include "emulator/number/trigonometry.h"

// Reducing angles, and the circular functions of reduced angles.
namespace hp32 {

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
            const Real value = approximately<Real>(rest) * radians;
            // The table's last bit is in doubt, once for each unit of the coefficient.
            return {quarters, {value, balls::roundings(value, 4) + Real{0x1p41} * radians}};
        }
    }
    return {0, tier(x)};
}

/// Reduces radians that are already binary. Only the first tier needs this.
template <class Real>
Reduced<Ball<Real>> reduce_radians(Tier<Real> tier, const Ball<Real>& x) {
    if constexpr (Tier<Real>::is_first) {
        if (std::abs(x.value) < 1e6) {
            const std::int64_t quarters = std::llrint(x.value * (2 * std::numbers::inv_pi));
            return {quarters, x - tier.whole(quarters) * tier.pi_times(1, 2)};
        }
    }
    return {0, x};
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

/// Taylor's series for sin(x) ÷ x and for cos(x), in powers of x² from the first. Within ±π/4 they
/// are as good as a double can be, and quicker than the library, which has to reduce again.
inline constexpr auto circle_series = [] {
    std::array<std::array<double, 8>, 2> series{};
    double factorial = 1;
    for (int power = 2; power < 18; ++power) {
        factorial *= power;
        series[1 - power % 2][power / 2 - 1] = (power / 2 % 2 == 0 ? 1 : -1) / factorial;
    }
    return series;
}();

/// Knows nothing of an angle that was not reduced.
inline Ball<double> reduced_result(const Ball<double>& rest, double value, double inherited) {
    if (std::abs(rest.value) < 0.786) {
        [[likely]] return {value, inherited + balls::roundings(value, 6)};
    }
    return {1, std::numeric_limits<double>::infinity()};
}

inline Ball<double> sine_of(const Reduced<Ball<double>>& angle) {
    const std::int64_t is_cosine = angle.quarters & 1;
    const std::array<double, 8>& c = circle_series[is_cosine];
    const double x = angle.rest.value;
    const double x2 = x * x;
    const double x4 = x2 * x2;
    const double series = (c[0] + c[1] * x2 + (c[2] + c[3] * x2) * x4) +
                          (c[4] + c[5] * x2 + (c[6] + c[7] * x2) * x4) * (x4 * x4);
    const double first = std::array{x, 1.0}[is_cosine] * balls::signs[(angle.quarters >> 1) & 1];
    return reduced_result(angle.rest, first + first * x2 * series, angle.rest.error);
}

template <class Real>
Ball<Real> sine_of(const Reduced<Ball<Real>>& angle) {
    using std::sin, std::cos;
    const Real value = angle.quarters % 2 != 0 ? cos(angle.rest.value) : sin(angle.rest.value);
    return negated_if((angle.quarters & 2) != 0, balls::narrow_call(value, angle.rest.error));
}

template <class Real>
Ball<Real> cosine_of(const Reduced<Ball<Real>>& angle) {
    return sine_of(Reduced<Ball<Real>>{angle.quarters + 1, angle.rest});
}

template <class Real>
Ball<Real> tangent_of(const Reduced<Ball<Real>>& angle) {
    return sine_of(angle) / cosine_of(angle);
}

/// Lambert's continued fraction x/(1 - x²/(3 - x²/(5 - … x²/17))), multiplied out.
inline Ball<double> tangent_of(const Reduced<Ball<double>>& angle) {
    const double x = angle.rest.value;
    const double x2 = x * x;
    const double x4 = x2 * x2;
    const double top = x * (34'459'425 + (-4'729'725 * x2 + (135'135 - 990 * x2 + x4) * x4));
    const double bottom = 34'459'425 + (-16'216'200 * x2 + (945'945 - 13'860 * x2 + 45 * x4) * x4);
    const std::array parts{top, bottom, -top};
    const double value = parts[angle.quarters & 1] / parts[(angle.quarters & 1) + 1];
    const double inherited = (value * value + 1) * angle.rest.error;
    return reduced_result(angle.rest, value, inherited + balls::roundings(value, 2));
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
    const std::int64_t half_turns = with_sign_of(x.is_negative(), y.coefficient());
    return angle + tier.whole(half_turns) * tier.pi_times(1, 1);
}

}  // namespace hp32
