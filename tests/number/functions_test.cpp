#include <cmath>
#include <functional>
#include <vector>

#include "emulator/number/arithmetic.h"
#include "emulator/number/conversions.h"
#include "emulator/number/hyperbolic.h"
#include "emulator/number/powers.h"
#include "emulator/number/probability.h"
#include "emulator/number/trigonometry.h"
#include "tests/number/sampler.h"

namespace hp32::reference {
namespace {

struct Function {
    std::string name;
    std::function<Outcome(Number)> actual;
    std::function<Real(Number)> expected;
    /// Arguments of everyday size have an exponent of at most this.
    int usual_exponent = 2;
};

using MpfrFunction = int (*)(mpfr_ptr, mpfr_srcptr, mpfr_rnd_t);
using MpfrAngleFunction = int (*)(mpfr_ptr, mpfr_srcptr, unsigned long, mpfr_rnd_t);

auto by_mpfr(MpfrFunction function) {
    return [function](Number x) { return Real::of(function, Real{x}); };
}

void add_in_each_mode(std::vector<Function>& functions, const std::string& name,
                      Outcome (*actual)(Number, AngleMode), MpfrFunction in_radians,
                      MpfrAngleFunction in_units, int usual_exponent) {
    const auto in_mode = [actual](AngleMode mode) {
        return [=](Number x) { return actual(x, mode); };
    };
    const auto per_turn = [in_units](unsigned long units) {
        return [=](Number x) { return Real::of(in_units, Real{x}, units); };
    };
    functions.push_back(
        {name + " RAD", in_mode(AngleMode::radians), by_mpfr(in_radians), usual_exponent});
    functions.push_back(
        {name + " DEG", in_mode(AngleMode::degrees), per_turn(360), usual_exponent});
    functions.push_back({name + " GRAD", in_mode(AngleMode::grads), per_turn(400), usual_exponent});
}

Real half_turn() { return Real::of(mpfr_const_pi); }

std::vector<Function> functions_of_one_argument() {
    std::vector<Function> functions{
        {"LN", natural_log, by_mpfr(mpfr_log)},
        {"LOG", common_log, by_mpfr(mpfr_log10)},
        {"eˣ", exponential, by_mpfr(mpfr_exp)},
        {"10ˣ", power_of_ten, by_mpfr(mpfr_exp10), 1},
        {"SINH", hyperbolic_sine, by_mpfr(mpfr_sinh), 1},
        {"COSH", hyperbolic_cosine, by_mpfr(mpfr_cosh), 1},
        {"TANH", hyperbolic_tangent, by_mpfr(mpfr_tanh), 0},
        {"ASINH", inverse_hyperbolic_sine, by_mpfr(mpfr_asinh)},
        {"ACOSH", inverse_hyperbolic_cosine, by_mpfr(mpfr_acosh)},
        {"ATANH", inverse_hyperbolic_tangent, by_mpfr(mpfr_atanh), -1},
        {"→DEG", to_degrees, [](Number x) { return Real{x} * 180 / half_turn(); }},
        {"→RAD", to_radians, [](Number x) { return Real{x} * half_turn() / 180; }},
        {"x!", factorial,
         [](Number x) {
             use_precision_for({});
             return Real::of(mpfr_gamma, Real{exact(x) + 1});
         },
         1},
    };
    add_in_each_mode(functions, "SIN", sine, mpfr_sin, mpfr_sinu, 2);
    add_in_each_mode(functions, "COS", cosine, mpfr_cos, mpfr_cosu, 2);
    add_in_each_mode(functions, "TAN", tangent, mpfr_tan, mpfr_tanu, 2);
    add_in_each_mode(functions, "ASIN", arc_sine, mpfr_asin, mpfr_asinu, -1);
    add_in_each_mode(functions, "ACOS", arc_cosine, mpfr_acos, mpfr_acosu, -1);
    add_in_each_mode(functions, "ATAN", arc_tangent, mpfr_atan, mpfr_atanu, 2);
    return functions;
}

/// The reference value, unless MPFR finds the function undefined or a pole there.
std::optional<Real> value_at(const Function& function, Number x) {
    use_precision_for({x});
    mpfr_clear_flags();
    const Real value = function.expected(x);
    if (mpfr_nanflag_p() || mpfr_divby0_p()) return std::nullopt;
    return value;
}

void check_at(const Function& function, Number x) {
    if (const std::optional<Real> value = value_at(function, x)) {
        expect(function.name, {x}, function.actual(x), guarded(*value));
    } else {
        CHECK_MESSAGE(is_failure(function.actual(x).error), function.name, " ", describe(x));
    }
}

/// Of the 3,000 arguments from x up, the one whose result should lie nearest a rounding boundary.
Number hard_case_near(const Function& function, Number x) {
    const Rational step = ten_power(x.scale());
    const std::optional<Real> here = value_at(function, x);
    const std::optional<Real> next = value_at(function, half_even(exact(x) + step).value);
    if (x.is_small_integer() || !here || !next) return x;
    const Rational unit = ten_power(guarded(*here).value.scale());
    const Rational digits = abs(here->approximation()) / unit;
    const Rational slope = abs(next->approximation()) / unit - digits;
    const double start = Rational{digits - whole_part(digits)}.get_d() - 0.4995;
    const double stride = Rational{slope - whole_part(slope)}.get_d();
    int best = 0;
    double nearest = 1;
    for (int steps = 0; steps < 3000; ++steps) {
        const double offset = start + steps * stride;
        const double distance = std::fabs(offset - std::round(offset));
        if (distance < nearest) best = steps;
        nearest = std::fmin(nearest, distance);
    }
    return half_even(exact(x) + best * step).value;
}

void check_power(Number y, Number x) {
    use_precision_for({y, x});
    const Real value = Real::of(mpfr_pow, Real{y}, Real{x});
    const bool is_invalid =
        mpfr_nan_p(static_cast<mpfr_srcptr>(value)) || (y.is_zero() && exact(x) <= 0);
    expect("yˣ", {y, x}, power(y, x),
           is_invalid ? Outcome{{}, MathError::invalid_power} : guarded(value));
}

}  // namespace

TEST_CASE("functions of one argument follow the rule across the range") {
    Sampler sampler;
    for (const Function& function : functions_of_one_argument()) {
        for (int left = cases(100); left > 0; --left) {
            check_at(function, sampler.any());
            check_at(function, sampler.either_sign(-3, function.usual_exponent));
        }
    }
}

TEST_CASE("functions of one argument follow the rule next to rounding boundaries") {
    Sampler sampler;
    for (const Function& function : functions_of_one_argument()) {
        for (int left = cases(40); left > 0; --left) {
            check_at(function,
                     hard_case_near(function, sampler.either_sign(-2, function.usual_exponent)));
        }
    }
}

TEST_CASE("functions of one argument at zeros, poles and the ends of their ranges") {
    const auto specials = {"0",
                           "1",
                           "2",
                           "30",
                           "45",
                           "50",
                           "60",
                           "90",
                           "100",
                           "180",
                           "200",
                           "270",
                           "360",
                           "450",
                           "9E11",
                           "9E12",
                           "1E13",
                           "1E14",
                           "2.7E15",
                           "1E499",
                           "9.99999999999E499",
                           "1E-499",
                           ".5",
                           ".999999999999",
                           "1.00000000001",
                           "89.9999999999",
                           "1.57079632679",
                           "3.14159265359",
                           "822.046",
                           "1151.29254649",
                           "1151.2925465",
                           "1148.9899614",
                           "1148.98996141",
                           "1151.98569367",
                           "1151.98569368",
                           "499",
                           "499.999999999",
                           "500",
                           "253",
                           "253.1",
                           "253.119",
                           "253.12",
                           "254",
                           "254.5",
                           "258.000000001",
                           "259.000000001",
                           "299.5",
                           "21053343141",
                           "4.9995E-12",
                           "5.0005E-13"};
    std::vector<Number> arguments;
    for (const char* text : specials) {
        arguments.insert(arguments.end(), {number(text), -number(text)});
    }
    for (const Function& function : functions_of_one_argument()) {
        for (const Number x : arguments) check_at(function, x);
    }
}

TEST_CASE("results that no hardware type can tell from a boundary") {
    // Both functions are so flat here that an argument aims the result to 20 digits and more.
    Sampler sampler;
    for (int left = cases(100); left > 0; --left) {
        use_precision_for({});
        const Rational boundary =
            1 - (sampler.between(1, 999) - Rational{999, 2000}) * ten_power(-12);
        const Number exponent = guarded(Real::of(mpfr_log, Real{boundary})).value;
        const Number angle = guarded(Real::of(mpfr_acos, Real{boundary})).value;
        expect("eˣ", {exponent}, exponential(exponent), guarded(by_mpfr(mpfr_exp)(exponent)));
        expect("COS", {angle}, cosine(angle, AngleMode::radians),
               guarded(by_mpfr(mpfr_cos)(angle)));
    }
}

TEST_CASE("powers follow the rule") {
    Sampler sampler;
    for (int left = cases(400); left > 0; --left) {
        check_power(sampler.any(), sampler.any());
        check_power(sampler.positive(-2, 2), sampler.either_sign(-2, 1));
        check_power(sampler.any(), Number::integer(sampler.between(-40, 40)));
        check_power(Number::integer(sampler.between(-20, 20)),
                    Number::integer(sampler.between(-60, 60)));
        check_power(half_even(1 + exact(sampler.either_sign(-12, -6))).value,
                    sampler.either_sign(5, 14));
    }
}

TEST_CASE("roots follow the rule") {
    Sampler sampler;
    for (int left = cases(400); left > 0; --left) {
        const Number y = sampler.positive(-30, 30);
        const Number odd = Number::integer(2 * sampler.between(-9, 9) + 1);
        const Number x = sampler.either_sign(-3, 3);
        const auto expected = [y](Number index) {
            return Real::of(mpfr_pow, Real{y}, 1 / Real{index});
        };
        use_precision_for({});
        expect("ˣ√y", {y, x}, root(y, x), guarded(expected(x)));
        expect("ˣ√y", {-y, odd}, root(-y, odd), guarded(-expected(odd)));
    }
    CHECK(root(number("-125"), number("3")).value == number("-5"));
    CHECK(root(number("1E-498"), number("6")).value == number("1E-83"));
    CHECK(root({}, number("3")).error == MathError::none);
}

TEST_CASE("combinations and permutations") {
    Sampler sampler;
    for (int left = cases(200); left > 0; --left) {
        const std::int64_t n =
            sampler.between(0, left % 4 == 0 ? 999'999'999'999 : (left % 4 == 1 ? 2000 : 70));
        const std::int64_t r = sampler.between(0, std::min<std::int64_t>(n, n > 2000 ? 60 : n));
        mpz_class ways;
        mpz_bin_uiui(ways.get_mpz_t(), n, r);
        const Number y = Number::integer(n);
        const Number x = Number::integer(r);
        use_precision_for({});
        expect("Cn,r", {y, x}, combinations(y, x), guarded(Rational{ways}));
        expect("Cn,r", {y, x}, combinations(y, Number::integer(n - r)), guarded(Rational{ways}));
        expect("Pn,r", {y, x}, permutations(y, x),
               guarded(Rational{ways * mpz_class::factorial(r)}));
    }
    for (int n = 0; n <= 254; ++n) {
        const Number x = Number::integer(n);
        expect("x!", {x}, factorial(x), guarded(Rational{mpz_class::factorial(n)}));
    }
}

TEST_CASE("published results of the functions") {
    constexpr AngleMode radians = AngleMode::radians;
    Number savage = one;
    for (int turn = 0; turn < 2499; ++turn) {
        const Number same =
            exponential(natural_log(square_root(square(savage).value).value).value).value;
        savage = add(tangent(arc_tangent(same, radians).value, radians).value, one).value;
    }
    CHECK(savage == number("2499.99948647"));

    Number forensic = number("9");
    for (const auto step : {sine, cosine, tangent, arc_tangent, arc_cosine, arc_sine}) {
        forensic = step(forensic, AngleMode::degrees).value;
    }
    CHECK(forensic == number("8.99999864267"));
    CHECK(sine(pi, radians).value == number("-2.06761537357E-13"));
    CHECK(factorial(number("253")).value == number("5.17346099264E499"));
}

TEST_CASE("functions name their errors") {
    CHECK(natural_log({}).error == MathError::log_of_zero);
    CHECK(common_log(-one).error == MathError::log_of_negative);
    CHECK(tangent(number("-270"), AngleMode::degrees).error == MathError::invalid_data);
    CHECK(arc_sine(number("1.1"), AngleMode::grads).error == MathError::invalid_data);
    CHECK(inverse_hyperbolic_cosine({}).error == MathError::invalid_data);
    CHECK(inverse_hyperbolic_tangent(-one).error == MathError::invalid_data);
    CHECK(root(number("-4"), number("2")).error == MathError::invalid_power);
    CHECK(root(number("4"), {}).error == MathError::invalid_power);
    CHECK(factorial(number("-3")).error == MathError::invalid_factorial);
    for (const char* r : {"-1", "6", "1.5"}) {
        CHECK(combinations(number("5"), number(r)).error == MathError::invalid_data);
        CHECK(permutations(number("5"), number(r)).error == MathError::invalid_data);
    }
    CHECK(combinations(number("1E12"), one).error == MathError::invalid_data);
}

}  // namespace hp32::reference
