#include "emulator/number/method/complex.h"

#include "emulator/number/method/arcs.h"
#include "emulator/number/method/exponentials.h"
#include "emulator/number/method/hyperbolic.h"
#include "emulator/number/method/logarithms.h"
#include "emulator/number/method/rotation.h"

namespace hp32::method {
namespace {

/// ln(a² + b²), keeping its digits near the unit circle if |a| is at least 0.7.
std::optional<Long> log_of_norm_led_by(Long a, Long b) {
    if (a.is_zero() || is_smaller(a, chopped(7, -1))) return std::nullopt;
    return log_of_one_plus(b * b + (a + long_one) * (a - long_one));
}

Long log_of_distance(LongPair z) {
    std::optional<Long> log = log_of_norm_led_by(z.x, z.y);
    if (!log) log = log_of_norm_led_by(z.y, z.x);
    return (log ? *log : natural_log(norm(z.x, z.y))) * long_half;
}

}  // namespace

LongPair complex_multiply(LongPair left, LongPair right) {
    return {left.x * right.x - left.y * right.y, left.x * right.y + left.y * right.x};
}

LongPair complex_divide(LongPair top, LongPair bottom) {
    const LongPair product = complex_multiply(top, {bottom.x, -bottom.y});
    const Long divisor = norm(bottom.x, bottom.y);
    return {product.x / divisor, product.y / divisor};
}

LongPair complex_exponential(LongPair z) {
    return to_rectangular(z.y, exponential(z.x), AngleMode::radians);
}

LongPair complex_log(LongPair z) {
    return {log_of_distance(z), angle_of(z.y, z.x, AngleMode::radians)};
}

LongPair complex_sine(LongPair z) {
    const Rotation circle{z.x, AngleMode::radians};
    const Hyperbola hyperbola = hyperbola_at(z.y);
    return {hyperbola.cosine * circle.sine(), hyperbola.sine * circle.cosine()};
}

LongPair complex_cosine(LongPair z) {
    const Rotation circle{z.x, AngleMode::radians};
    const Hyperbola hyperbola = hyperbola_at(z.y);
    return {hyperbola.cosine * circle.cosine(), -(hyperbola.sine * circle.sine())};
}

LongPair complex_tangent(LongPair z) {
    const Rotation circle{z.x, AngleMode::radians};
    const Hyperbola hyperbola = hyperbola_at(z.y);
    const Long cosine = circle.cosine();
    const Long divisor = norm(hyperbola.sine, cosine);
    return {circle.sine() * cosine / divisor, hyperbola.cosine * hyperbola.sine / divisor};
}

LongPair complex_power(LongPair base, LongPair exponent) {
    if (!exponent.y.is_zero()) {
        return complex_exponential(complex_multiply(exponent, complex_log(base)));
    }
    // Degrees keep right angles exact, so the root of -4 has no real part.
    const Long radius = base.y.is_zero() ? power(base.x.size(), exponent.x)
                                         : exponential(exponent.x * log_of_distance(base));
    return to_rectangular(exponent.x * angle_of(base.y, base.x, AngleMode::degrees), radius,
                          AngleMode::degrees);
}

}  // namespace hp32::method
