#include "emulator/number/complex.h"

#include "emulator/number/angles.h"
#include "emulator/number/formulas.h"

namespace hp32 {
namespace {

bool is_origin(Complex z) { return z.real.is_zero() && z.imaginary.is_zero(); }

PairOutcome pair_failure(MathError error) { return {.error = error}; }

/// ln |z|, which needs every digit of |z|² - 1 near the unit circle.
template <class Real>
Ball<Real> log_of_distance(Tier<Real> tier, Complex z) {
    const Ball<Real> square = squared_distance(tier, z.imaginary, z.real);
    if (square.value < Real{0.875} || square.value > Real{1.125} || !(square.error < 1)) {
        return half(log(square));
    }
    const Number longer = std::max(size_of(z.real), size_of(z.imaginary));
    const Number shorter = std::min(size_of(z.real), size_of(z.imaginary));
    return half(
        log1p(tier(Terms{product(longer, longer) + wide(-one), product(shorter, shorter)})));
}

/// The angle in degrees of a real power of a point on an axis or a diagonal, if 12 digits hold it.
/// These are the powers that can have a part of exactly zero, such as the root of -4.
std::optional<Number> exact_angle_of_power(Complex base, Complex exponent) {
    const bool is_on_axis = base.real.is_zero() || base.imaginary.is_zero();
    if (!exponent.imaginary.is_zero()) return std::nullopt;
    if (!is_on_axis && size_of(base.real) != size_of(base.imaginary)) return std::nullopt;
    return as_number(
        product(to_polar(base.imaginary, base.real, AngleMode::degrees).y, exponent.real));
}

Terms real_terms(Complex left, Complex right) {
    return {product(left.real, right.real), product(-left.imaginary, right.imaginary)};
}

Terms imaginary_terms(Complex left, Complex right) {
    return {product(left.real, right.imaginary), product(left.imaginary, right.real)};
}

}  // namespace

PairOutcome complex_negate(Complex z) { return {-z.real, -z.imaginary}; }

PairOutcome complex_reciprocal(Complex z) { return complex_divide({one, Number{}}, z); }

PairOutcome complex_log(Complex z) {
    if (is_origin(z)) return pair_failure(MathError::log_of_zero);
    return evaluate([=]<class Real>(Tier<Real> tier) {
        return BallPair<Real>{log_of_distance(tier, z), angle_of(tier, z.imaginary, z.real)};
    });
}

PairOutcome complex_exponential(Complex z) {
    return evaluate(
        [=](auto tier) { return point_at(reduce_radians(tier, z.imaginary), exp(tier(z.real))); });
}

PairOutcome complex_sine(Complex z) {
    return evaluate([=]<class Real>(Tier<Real> tier) {
        const auto angle = reduce_radians(tier, z.real);
        const auto hyperbola = hyperbola_at(tier, z.imaginary);
        return BallPair<Real>{sine_of(angle) * hyperbola.cosine, cosine_of(angle) * hyperbola.sine};
    });
}

PairOutcome complex_cosine(Complex z) {
    return evaluate([=]<class Real>(Tier<Real> tier) {
        const auto angle = reduce_radians(tier, z.real);
        const auto hyperbola = hyperbola_at(tier, -z.imaginary);
        return BallPair<Real>{cosine_of(angle) * hyperbola.cosine, sine_of(angle) * hyperbola.sine};
    });
}

PairOutcome complex_tangent(Complex z) {
    return evaluate([=]<class Real>(Tier<Real> tier) {
        const auto circle = point_at(reduce_radians(tier, z.real), tier.whole(1));
        const auto hyperbola = hyperbola_at(tier, z.imaginary);
        const auto divisor = circle.x * circle.x + hyperbola.sine * hyperbola.sine;
        return BallPair<Real>{circle.x * circle.y / divisor,
                              hyperbola.sine * hyperbola.cosine / divisor};
    });
}

PairOutcome complex_add(Complex left, Complex right) {
    return paired(add(left.real, right.real), add(left.imaginary, right.imaginary));
}

PairOutcome complex_subtract(Complex left, Complex right) {
    return complex_add(left, {-right.real, -right.imaginary});
}

PairOutcome complex_multiply(Complex left, Complex right) {
    return paired(rounded(real_terms(left, right).total()),
                  rounded(imaginary_terms(left, right).total()));
}

PairOutcome complex_divide(Complex left, Complex right) {
    if (is_origin(right)) return pair_failure(MathError::divide_by_zero);
    if (right.imaginary.is_zero()) {
        return paired(divide(left.real, right.real), divide(left.imaginary, right.real));
    }
    const Complex conjugate{right.real, -right.imaginary};
    const Terms real = real_terms(left, conjugate);
    const Terms imaginary = imaginary_terms(left, conjugate);
    const Terms divisor = real_terms(right, conjugate);
    return paired(ratio(real, divisor), ratio(imaginary, divisor));
}

PairOutcome complex_power(Complex base, Complex exponent) {
    if (is_origin(base)) {
        return exponent.real > Number{} ? PairOutcome{} : pair_failure(MathError::invalid_power);
    }
    const std::optional<Number> degrees = exact_angle_of_power(base, exponent);
    return evaluate([=]<class Real>(Tier<Real> tier) {
        const auto log_radius = log_of_distance(tier, base);
        const auto real = tier(exponent.real);
        if (degrees) {
            return point_at(reduce(tier, *degrees, AngleMode::degrees), exp(real * log_radius));
        }
        const auto imaginary = tier(exponent.imaginary);
        const auto angle = angle_of(tier, base.imaginary, base.real);
        return point_at(reduce_radians(tier, real * angle + imaginary * log_radius),
                        exp(real * log_radius - imaginary * angle));
    });
}

}  // namespace hp32
