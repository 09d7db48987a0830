#include <functional>
#include <vector>

#include "emulator/number/arithmetic.h"
#include "emulator/number/conversions.h"
#include "emulator/number/hyperbolic.h"
#include "emulator/number/powers.h"
#include "emulator/number/probability.h"
#include "emulator/number/trigonometry.h"
#include "tests/number/sampler.h"

// The methods do not round the true value, but they must stay near it.
namespace hp32::reference {
namespace {

struct Function {
    std::string name;
    std::function<Outcome(Number)> actual;
    std::function<Real(Number)> expected;
    /// Arguments of everyday size have an exponent of at most this.
    int usual_exponent = 2;
    /// The error allowed, in chops of the result.
    std::function<Real(Number)> error = [](Number /*x*/) { return Real{16}; };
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
        {"10ˣ", power_of_ten, by_mpfr(mpfr_exp10), 1,
         [](Number x) { return Real{4} + 5 * size_of(Real{x}); }},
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
         1, [](Number x) { return Real{100} + 16 * size_of(Real{x}); }},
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
    Real value = function.expected(x);
    if (mpfr_nanflag_p() || mpfr_divby0_p()) return std::nullopt;
    return value;
}

void check_at(const Function& function, Number x) {
    // The methods know π to 31 digits.
    if (function.name.ends_with(" RAD") && function.name[0] != 'A' && x.scale() > 0) return;
    const Outcome actual = function.actual(x);
    const std::optional<Real> value = value_at(function, x);
    CHECK_MESSAGE(is_failure(actual.error) == !value, function.name, " ", reference::describe(x));
    if (!value) return;
    expect_near(function.name, {x}, actual.value, *value, chops(function.error(x), *value));
}

void check_power_near(std::string_view name, Number y, Number x, Number actual, const Real& value) {
    const Real log = value.approximation() == 0 ? Real{} : Real::of(mpfr_log, size_of(value));
    expect_near(name, {y, x}, actual, value, chops(Real{3} + 4 * size_of(log), value));
}

void check_power(Number y, Number x) {
    use_precision_for({y, x});
    const Real value = Real::of(mpfr_pow, Real{y}, Real{x});
    const bool is_invalid =
        mpfr_nan_p(static_cast<mpfr_srcptr>(value)) || (y.is_zero() && exact(x) <= 0);
    const Outcome actual = power(y, x);
    CHECK((actual.error == MathError::invalid_power) == is_invalid);
    if (!is_invalid) check_power_near("yˣ", y, x, actual.value, value);
}

}  // namespace

TEST_CASE("functions of one argument stay near the truth across the range") {
    Sampler sampler;
    for (const Function& function : functions_of_one_argument()) {
        for (int left = cases(100); left > 0; --left) {
            check_at(function, sampler.any());
            check_at(function, sampler.either_sign(-3, function.usual_exponent));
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
                           "411557987",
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

TEST_CASE("powers stay near the truth") {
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

TEST_CASE("whole powers that 12 digits hold are exact") {
    for (std::int64_t base = 2; base < 2000; ++base) {
        std::int64_t value = base;
        for (int count = 1; Number::fits_integer(value); ++count, value *= base) {
            expect("yˣ", {Number::integer(base), Number::integer(count)},
                   power(Number::integer(base), Number::integer(count)), {Number::integer(value)});
        }
    }
    CHECK(power(number("-1E-7"), number("-71")).value == number("-1E497"));
    CHECK(power_of_ten(number("499")).value == number("1E499"));
    CHECK(power_of_ten(number("500")).error == MathError::overflow);
}

TEST_CASE("cubes are rounded once") {
    Sampler sampler;
    for (int left = cases(300); left > 0; --left) {
        const Number x = sampler.any();
        expect("x³", {x}, cube(x), half_even(exact(x) * exact(x) * exact(x)));
    }
    CHECK(cube_root(number("-1331")).value == number("-11"));
}

TEST_CASE("roots stay near the truth") {
    Sampler sampler;
    for (int left = cases(400); left > 0; --left) {
        const Number y = sampler.positive(-30, 30);
        const Number odd = Number::integer(2 * sampler.between(-9, 9) + 1);
        const Number x = sampler.either_sign(-3, 3);
        const auto expected = [y](Number index) {
            return Real::of(mpfr_pow, Real{y}, 1 / Real{index});
        };
        use_precision_for({});
        check_power_near("ˣ√y", y, x, root(y, x).value, expected(x));
        check_power_near("ˣ√y", -y, odd, root(-y, odd).value, -expected(odd));
    }
    CHECK(root(number("-125"), number("3")).value == number("-5"));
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
        const Real orders{Rational{ways * mpz_class::factorial(r)}};
        const Real count{Rational{ways}};
        const Real steps{Rational{r}};
        expect_near("Cn,r", {y, x}, combinations(y, x).value, count, chops(2 * steps, count));
        CHECK(combinations(y, Number::integer(n - r)).value == combinations(y, x).value);
        expect_near("Pn,r", {y, x}, permutations(y, x).value, orders, chops(steps, orders));
    }
    for (int n = 0; n <= 254; ++n) {
        const Number x = Number::integer(n);
        expect("x!", {x}, factorial(x), half_even(mpz_class::factorial(n)));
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

    savage = {};
    for (int turn = 0; turn < 2500; ++turn) {
        const Number same =
            exponential(natural_log(square(square_root(add(savage, one).value).value).value).value)
                .value;
        savage = tangent(arc_tangent(same, radians).value, radians).value;
    }
    CHECK(savage == number("2499.99946106"));

    Number forensic = number("9");
    for (const auto step : {sine, cosine, tangent, arc_tangent, arc_cosine, arc_sine}) {
        forensic = step(forensic, AngleMode::degrees).value;
    }
    CHECK(forensic == number("8.99999864267"));
    CHECK(power(number("3"), number("201")).value == number("7.96841966626E95"));
    CHECK(power(number("6"), number("23")).value == number("7.89730223053E17"));
    CHECK(natural_log(number("248")).value == number("5.51342874617"));
    CHECK(tangent(number("33"), AngleMode::degrees).value == number(".649407593197"));
    CHECK(factorial(number("167")).value == number("1.50361651486E300"));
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
    CHECK(root(number("-4"), number("2")).error == MathError::sqrt_of_negative);
    CHECK(root(number("-8"), number(".5")).error == MathError::invalid_power);
    CHECK(root(number("4"), {}).error == MathError::divide_by_zero);
    CHECK(root({}, -one).error == MathError::invalid_power);
    CHECK(factorial(number("-3")).error == MathError::invalid_factorial);
    for (const char* r : {"-1", "6", "1.5"}) {
        CHECK(combinations(number("5"), number(r)).error == MathError::invalid_data);
        CHECK(permutations(number("5"), number(r)).error == MathError::invalid_data);
    }
    CHECK(combinations(number("1E12"), one).error == MathError::invalid_data);
}

}  // namespace hp32::reference
