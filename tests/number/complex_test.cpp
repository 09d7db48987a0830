#include "emulator/number/complex.h"

#include "emulator/number/trigonometry.h"
#include "tests/number/sampler.h"

namespace hp32::reference {
namespace {

Real log_distance(const Real& real, const Real& imaginary) {
    return Real::of(mpfr_log, Real::of(mpfr_hypot, real, imaginary));
}

/// A part that cancels is only as good as its terms, so the error goes by the size of the whole.
void expect_point(std::string_view name, std::initializer_list<Number> arguments,
                  PairOutcome actual, const Real& x, const Real& y, const Real& count = 20) {
    const Real error = chops(count, Real::of(mpfr_hypot, x, y));
    expect_near(name, arguments, actual.x, x, error);
    expect_near(name, arguments, actual.y, y, error);
}

/// For parts that have no cancellation in them.
void expect_parts(std::string_view name, std::initializer_list<Number> arguments,
                  PairOutcome actual, const Real& x, const Real& y, const Real& count = 20) {
    expect_near(name, arguments, actual.x, x, chops(count, x));
    expect_near(name, arguments, actual.y, y, chops(count, y));
}

void check_log(Number real, Number imaginary) {
    use_precision_for({real, imaginary});
    expect_point("CMPLXLN", {real, imaginary}, complex_log({real, imaginary}),
                 log_distance(real, imaginary), Real::of(mpfr_atan2, Real{imaginary}, Real{real}));
}

void check_value(PairOutcome actual, const char* real, const char* imaginary) {
    expect("exact case", {}, actual, {number(real)}, {number(imaginary)});
}

Complex complex(const char* real, const char* imaginary) {
    return {number(real), number(imaginary)};
}

}  // namespace

TEST_CASE("complex arithmetic stays near the truth") {
    Sampler sampler;
    for (int left = cases(600); left > 0; --left) {
        const Complex y{sampler.any(), sampler.any()};
        // Every other right operand is nearly the left one's mirror image, so that parts cancel.
        const Complex x = left % 2 == 0
                              ? Complex{sampler.any(), sampler.any()}
                              : Complex{half_even(exact(y.imaginary) * 3).value,
                                        half_even(exact(y.real) * (left % 4 == 1 ? 3 : -3)).value};
        const Rational a = exact(y.real), b = exact(y.imaginary), c = exact(x.real),
                       d = exact(x.imaginary);
        const auto arguments = {y.real, y.imaginary, x.real, x.imaginary};
        expect("CMPLX-", arguments, complex_subtract(y, x), half_even(a - c), half_even(b - d));
        use_precision_for({});
        expect_point("CMPLX×", arguments, complex_multiply(y, x), Rational{a * c - b * d},
                     Rational{a * d + b * c}, 3);
        const Rational size = c * c + d * d;
        if (size == 0) continue;
        expect_point("CMPLX÷", arguments, complex_divide(y, x), Rational{(a * c + b * d) / size},
                     Rational{(b * c - a * d) / size}, 5);
        expect_parts("CMPLX1/x", arguments, complex_reciprocal(x), Rational{c / size},
                     Rational{-d / size}, 3);
    }
}

TEST_CASE("complex logarithms, near the unit circle too") {
    Sampler sampler;
    for (int left = cases(200); left > 0; --left) {
        check_log(sampler.any(), sampler.either_sign(-20, 20));
        const Real angle{sampler.either_sign(-8, 0)};
        check_log(nearest(Real::of(mpfr_cos, angle)).value,
                  nearest(Real::of(mpfr_sin, angle)).value);
    }
    check_log(number("-1"), {});
    check_log(number(".6"), number("-.8"));
    check_log(one, number("1E-240"));
}

TEST_CASE("complex exponentials and trigonometry") {
    Sampler sampler;
    for (int left = cases(200); left > 0; --left) {
        const Number x = sampler.either_sign(left % 8 == 1 ? -499 : -3, 11);
        const Number y = sampler.either_sign(left % 8 == 0 ? -499 : -3, 3);
        use_precision_for({x, y});
        const Real sin = Real::of(mpfr_sin, Real{x}), cos = Real::of(mpfr_cos, Real{x});
        const Real sinh = Real::of(mpfr_sinh, Real{y}), cosh = Real::of(mpfr_cosh, Real{y});
        const Real exp = Real::of(mpfr_exp, Real{y});
        expect_parts("CMPLXeˣ", {y, x}, complex_exponential({y, x}), exp * cos, exp * sin);
        expect_parts("CMPLXSIN", {x, y}, complex_sine({x, y}), sin * cosh, cos * sinh);
        expect_parts("CMPLXCOS", {x, y}, complex_cosine({x, y}), cos * cosh, -sin * sinh);
        const Real divisor = Real::of(mpfr_cos, 2 * Real{x}) + Real::of(mpfr_cosh, 2 * Real{y});
        expect_parts("CMPLXTAN", {x, y}, complex_tangent({x, y}),
                     Real::of(mpfr_sin, 2 * Real{x}) / divisor,
                     Real::of(mpfr_sinh, 2 * Real{y}) / divisor, 30);
    }
    check_value(complex_tangent(complex("1", "-1E499")), "0", "-1");
    expect("CMPLXeˣ", {}, complex_exponential(complex("1E499", "0")),
           {largest_number, MathError::overflow}, {});
}

TEST_CASE("complex powers") {
    Sampler sampler;
    for (int left = cases(300); left > 0; --left) {
        const Complex z{sampler.any(), sampler.either_sign(-3, 3)};
        const Complex w{sampler.either_sign(-3, left % 8 == 0 ? 6 : 1), sampler.either_sign(-3, 1)};
        const auto arguments = {z.real, z.imaginary, w.real, w.imaginary};
        use_precision_for(arguments);
        const Real log = log_distance(z.real, z.imaginary);
        const Real angle = Real::of(mpfr_atan2, Real{z.imaginary}, Real{z.real});
        const Real size = Real::of(mpfr_exp, log * w.real - angle * w.imaginary);
        const Real turn = angle * w.real + log * w.imaginary;
        const Real leverage = Real::of(mpfr_hypot, log, angle) *
                              Real::of(mpfr_hypot, Real{w.real}, Real{w.imaginary});
        expect_point("CMPLXyˣ", arguments, complex_power(z, w), size * Real::of(mpfr_cos, turn),
                     size * Real::of(mpfr_sin, turn), Real{16} + 16 * leverage);
    }
}

TEST_CASE("complex powers that are exact have exact parts") {
    check_value(complex_power(complex("-4", "0"), complex(".5", "0")), "0", "2");
    check_value(complex_power(complex("1", "1"), complex("-2", "0")), "0", "-.5");
    check_value(complex_power(complex("3", "4"), complex("2", "0")), "-7", "24");
    check_value(complex_power(complex("3", "4"), complex("0", "0")), "1", "0");
    check_value(complex_power(complex("0", "1"), complex("999999999999", "0")), "0", "-1");
    check_value(complex_power(complex("0", "1"), complex("1E499", "0")), "1", "0");
    check_value(complex_power(complex("0", "1"), complex("0", "1")), ".207879576351", "0");
    check_value(complex_power(complex("0", "0"), complex("2", "1")), "0", "0");
}

TEST_CASE("complex functions name their errors") {
    CHECK(complex_divide({one, one}, {}).error == MathError::divide_by_zero);
    CHECK(complex_log({}).error == MathError::log_of_zero);
    CHECK(complex_power({}, {}).error == MathError::invalid_power);
}

TEST_CASE("polar and rectangular coordinates") {
    Sampler sampler;
    for (int left = cases(300); left > 0; --left) {
        const Number y = sampler.any();
        const Number x = sampler.any();
        use_precision_for({y, x});
        const Real radius = Real::of(mpfr_hypot, Real{y}, Real{x});
        expect_parts("→θ,r", {y, x}, to_polar(y, x, AngleMode::radians), radius,
                     Real::of(mpfr_atan2, Real{y}, Real{x}));
        expect_parts("→θ,r", {y, x}, to_polar(y, x, AngleMode::grads), radius,
                     Real::of(mpfr_atan2u, Real{y}, Real{x}, 400));
        expect_parts("→y,x", {y, x}, to_rectangular(y, x, AngleMode::degrees),
                     Real::of(mpfr_cosu, Real{y}, 360) * x, Real::of(mpfr_sinu, Real{y}, 360) * x);
    }
    check_value(to_polar({}, {}, AngleMode::degrees), "0", "0");
    check_value(to_polar({}, number("-2"), AngleMode::degrees), "2", "180");
    check_value(to_rectangular(number("270"), number("2"), AngleMode::degrees), "0", "-2");
}

}  // namespace hp32::reference
