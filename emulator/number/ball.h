#pragma once

#include <array>
#include <cmath>
#include <limits>
#include <type_traits>

#include "emulator/number/precise.h"

// Arithmetic that carries its own error bound, so that no formula needs an analysis of its own.
// Bounds for functions are first-order: a ball too wide for that is far too wide to round.
namespace hp32::balls {

using std::abs, std::sqrt, std::log, std::log1p, std::exp, std::expm1;
using std::atan, std::tgamma;

/// The true result lies within `error` of `value`. If either is not finite, nothing is known.
template <class Real>
struct Ball {
    Real value{};
    Real error{};
};

/// The most that `count` roundings can change `value`.
template <class Real>
Real roundings(const Real& value, int count) {
    if constexpr (std::is_same_v<Real, Precise>) {
        return ldexp(abs(value), -Precise::bits) * count;
    } else {
        return abs(value) * (static_cast<Real>(count) * std::numeric_limits<Real>::epsilon() / 2);
    }
}

/// The result of a correctly rounded operation whose operands contribute `inherited`.
template <class Real>
Ball<Real> operation(const Real& value, const Real& inherited) {
    return {value, inherited + roundings(value, 1)};
}

/// The same for a library function, which is trusted to two units in the last place in double
/// and to four in the wider types.
template <class Real>
Ball<Real> library_call(const Real& value, const Real& inherited) {
    return {value, inherited + roundings(value, std::is_same_v<Real, double> ? 4 : 8)};
}

/// The same for the functions that `Precise` works to fewer bits.
template <class Real>
Ball<Real> narrow_call(const Real& value, const Real& inherited) {
    if constexpr (std::is_same_v<Real, Precise>) {
        return {value, inherited + ldexp(abs(value), -Precise::narrow_bits)};
    } else {
        return library_call(value, inherited);
    }
}

/// The distance from the ball's edge to zero, or zero if it is inside.
template <class Real>
Real clearance(const Ball<Real>& x) {
    const Real distance = abs(x.value) - x.error;
    return distance > 0 ? distance : Real{0};
}

template <class Real>
Ball<Real> operator-(const Ball<Real>& x) {
    return {-x.value, x.error};
}

template <class Real>
Ball<Real> operator+(const Ball<Real>& left, const Ball<Real>& right) {
    return operation(left.value + right.value, left.error + right.error);
}

template <class Real>
Ball<Real> operator-(const Ball<Real>& left, const Ball<Real>& right) {
    return operation(left.value - right.value, left.error + right.error);
}

template <class Real>
Ball<Real> operator*(const Ball<Real>& left, const Ball<Real>& right) {
    return operation(left.value * right.value,
                     abs(left.value) * right.error + (abs(right.value) + right.error) * left.error);
}

template <class Real>
Ball<Real> operator/(const Ball<Real>& left, const Ball<Real>& right) {
    const Real value = left.value / right.value;
    return operation(value, (left.error + abs(value) * right.error) / clearance(right));
}

template <class Real>
Ball<Real> twice(const Ball<Real>& x) {
    return {x.value * 2, x.error * 2};
}

template <class Real>
Ball<Real> half(const Ball<Real>& x) {
    return {x.value * Real{0.5}, x.error * Real{0.5}};
}

/// Multiplying by one of these spares the processor a branch that it cannot predict.
inline constexpr std::array signs{1.0, -1.0};

template <class Real>
Ball<Real> negated_if(bool negative, const Ball<Real>& x) {
    return {x.value * Real{signs[negative]}, x.error};
}

template <class Real>
Ball<Real> sqrt(const Ball<Real>& x) {
    const Real value = sqrt(x.value);
    return operation(value, x.error > 0 ? x.error / value : x.error);
}

template <class Real>
Ball<Real> log(const Ball<Real>& x) {
    return library_call(log(x.value), x.error / clearance(x));
}

template <class Real>
Ball<Real> log1p(const Ball<Real>& x) {
    return library_call(log1p(x.value), x.error / clearance(Ball<Real>{x.value + 1, x.error}));
}

/// Keeps an exponential finite. Beyond ±5000 it is out of range whatever factor it meets, and
/// beyond ±300 a later product could leave the range of a double unnoticed.
template <class Real>
Ball<Real> limited_exponent(const Ball<Real>& x) {
    constexpr bool is_double = std::is_same_v<Real, double>;
    if (!is_double && clearance(x) > 5000) return {x.value > 0 ? Real{5000} : Real{-5000}, 0};
    const bool is_safe = x.error < Real{0.125} && (!is_double || abs(x.value) < 300);
    if (is_safe) {
        [[likely]] return x;
    }
    return {0, std::numeric_limits<double>::infinity()};
}

template <class Real>
Ball<Real> exp(const Ball<Real>& x) {
    const Ball<Real> exponent = limited_exponent(x);
    const Real value = exp(exponent.value);
    return narrow_call(value, value * exponent.error);
}

template <class Real>
Ball<Real> expm1(const Ball<Real>& x) {
    const Ball<Real> exponent = limited_exponent(x);
    const Real value = expm1(exponent.value);
    return narrow_call(value, (value + 1) * exponent.error);
}

template <class Real>
Ball<Real> atan(const Ball<Real>& x) {
    const Real nearest = clearance(x);
    return library_call(atan(x.value), x.error / (nearest * nearest + 1));
}

/// Requires 1 ≤ x ≤ 400, where the slope of ln Γ is less than 6.
template <class Real>
Ball<Real> tgamma(const Ball<Real>& x) {
    const Real value = tgamma(x.value);
    return narrow_call(value, value * x.error * 6 + roundings(value, 28));
}

}  // namespace hp32::balls
