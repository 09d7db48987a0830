#pragma once

#include "emulator/number/complex.h"
#include "emulator/number/filter/hyperbolic.h"
#include "emulator/number/filter/trigonometry.h"

// Each band adds up the worst that the steps of the method can do, in chops.
namespace hp32::filter {

/// Two products lose 1 each. Lining them up adds ±0.5 of the sum, or ±0.05 of a term if they
/// cancel, and the sum loses 1.
inline Estimate sum_of_products(double first, double second) {
    constexpr Band term{-1.15, 0.15};
    return widened(widened(within({-1.1, 0.6}, first + second), term, first), term, second);
}

inline EstimatePair complex_multiply(Complex left, Complex right) {
    const double a = value_of(left.real);
    const double b = value_of(left.imaginary);
    const double c = value_of(right.real);
    const double d = value_of(right.imaginary);
    return {sum_of_products(a * c, -b * d), sum_of_products(a * d, b * c)};
}

/// The norm is out by -2 to 0.5, and the quotient loses 1.
inline EstimatePair complex_divide(Complex top, Complex bottom) {
    const EstimatePair product = filter::complex_multiply(top, {bottom.real, -bottom.imaginary});
    const double factor = 1 / norm(value_of(bottom.real), value_of(bottom.imaginary));
    const auto divided = [factor](const Estimate& part) {
        return widened(times(part, factor), {-1.6, 2.1}, part.value * factor);
    };
    return {divided(product.x), divided(product.y)};
}

inline EstimatePair complex_exponential(Complex z) {
    return to_rectangular(circle_at(z.imaginary, AngleMode::radians), exponential(z.real));
}

/// The norm is out by -4.5 to 1, which is a fixed error in its logarithm. Halving that loses 0.5.
inline EstimatePair complex_log(Complex z) {
    const Result real = log(norm(value_of(z.real), value_of(z.imaginary))) * 0.5;
    return {widened(within({-3.2, 1.2}, real), {-2.4, 0.7}, 1),
            angle_of(z.imaginary, z.real, AngleMode::radians)};
}

inline EstimatePair complex_sine(Complex z) {
    const Circle circle = circle_at(z.real, AngleMode::radians);
    const Hyperbola hyperbola = hyperbola_at(z.imaginary);
    return {hyperbola.cosine * sine(circle), hyperbola.sine * cosine(circle)};
}

inline EstimatePair complex_cosine(Complex z) {
    const Circle circle = circle_at(z.real, AngleMode::radians);
    const Hyperbola hyperbola = hyperbola_at(-z.imaginary);
    return {hyperbola.cosine * cosine(circle), hyperbola.sine * sine(circle)};
}

}  // namespace hp32::filter
