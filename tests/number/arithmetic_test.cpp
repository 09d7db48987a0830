#include "emulator/number/arithmetic.h"

#include <limits>

#include "emulator/number/approximate.h"
#include "emulator/number/ordinal.h"
#include "tests/number/sampler.h"

namespace hp32::reference {

TEST_CASE("the four operations round the exact result half-even") {
    Sampler sampler;
    for (int left = cases(6000); left > 0; --left) {
        const Number y = sampler.any();
        const Number x = sampler.any();
        const Rational first = exact(y);
        const Rational second = exact(x);
        expect("+", {y, x}, add(y, x), half_even(first + second));
        expect("-", {y, x}, subtract(y, x), half_even(first - second));
        expect("×", {y, x}, multiply(y, x), half_even(first * second));
        if (second != 0) expect("÷", {y, x}, divide(y, x), half_even(first / second));
        CHECK((y <=> x) == (cmp(first, second) <=> 0));
    }
}

TEST_CASE("sums that nearly cancel or just reach the last digit") {
    Sampler sampler;
    for (int left = cases(2000); left > 0; --left) {
        const Number y = sampler.any();
        const Rational small = exact(y) * exact(sampler.either_sign(-15, 0));
        const Rational half_unit = ten_power(y.scale()) / 2 * sampler.between(-3, 3);
        for (const Rational& value : {small, half_unit, Rational{small - exact(y)}}) {
            const Number x = half_even(value).value;
            expect("+", {y, x}, add(y, x), half_even(exact(y) + exact(x)));
            expect("+", {x, y}, add(x, y), half_even(exact(y) + exact(x)));
        }
    }
}

TEST_CASE("products and quotients next to a tie") {
    Sampler sampler;
    const mpz_class unit{1'000'000'000'000};
    for (int left = cases(1000); left > 0; --left) {
        // The last twelve digits of a × b are 500000000000, give or take two.
        const mpz_class a{sampler.between(10'000'000'000, 99'999'999'999) * 10 + 3};
        mpz_class b;
        mpz_invert(b.get_mpz_t(), a.get_mpz_t(), unit.get_mpz_t());
        b = b * (unit / 2 + sampler.between(-2, 2)) % unit;
        const Number y = half_even(a).value;
        const Number x = half_even(b).value;
        expect("×", {y, x}, multiply(y, x), half_even(a * Rational{b}));
        const Number top = half_even(a * Rational{b} * 2).value;
        expect("÷", {top, y}, divide(top, y), half_even(exact(top) / a));
        const Number even = Number::integer(std::int64_t{1} << sampler.between(1, 6));
        expect("÷", {-y, even}, divide(-y, even), half_even(-a / exact(even)));
    }
}

TEST_CASE("quotients by small divisors and square roots next to a tie") {
    Sampler sampler;
    for (int left = cases(1000); left > 0; --left) {
        const Number divisor = Number::integer(sampler.between(2, 1100));
        const Rational tie = sampler.between(100'000'000'000, 999'999'999'999) + Rational{1, 2};
        const Number top = half_even(tie * exact(divisor)).value;
        expect("÷", {top, divisor}, divide(top, divisor), half_even(exact(top) / exact(divisor)));
        // The root of 1 - ε is 1 - ε/2, and a very little less.
        const Number size = half_even(1 - sampler.between(1, 99'999) * ten_power(-12)).value;
        use_precision_for({});
        expect("√", {size}, square_root(size), nearest(Real::of(mpfr_sqrt, Real{size})));
    }
}

TEST_CASE("square roots, parts and percentages") {
    Sampler sampler;
    for (int left = cases(2000); left > 0; --left) {
        const Number y = sampler.any();
        const Number x = sampler.any();
        const Number size = half_even(abs(exact(x))).value;
        use_precision_for({});
        expect("√", {size}, square_root(size),
               half_even(Real::of(mpfr_sqrt, Real{size}).approximation()));
        expect("IP", {x}, integer_part(x), half_even(whole_part(exact(x))));
        expect("FP", {x}, fractional_part(x), half_even(exact(x) - whole_part(exact(x))));
        expect("%", {y, x}, percent(y, x), half_even(exact(y) * exact(x) / 100));
        if (y.is_zero()) continue;
        const Rational change = 100 * (exact(x) - exact(y));
        const Rational share = chop(chop(change) / exact(y));
        expect("%CHG", {y, x}, percent_change(y, x),
               share * exact(y) == change ? half_even(share) : half_up(share));
    }
}

TEST_CASE("whole quotients and remainders are those of the exact division") {
    Sampler sampler;
    for (int left = cases(1000); left > 0; --left) {
        const Number y = sampler.any();
        const Number x = sampler.any();
        const auto floor_of = [](const Rational& value) -> Rational {
            return whole_part(value) - (whole_part(value) > value ? 1 : 0);
        };
        expect("INTG", {x}, greatest_integer(x), half_even(floor_of(exact(x))));
        expect("SGN", {x}, signum(x), half_even(sgn(exact(x))));
        if (x.is_zero()) continue;
        const Rational ratio = exact(y) / exact(x);
        expect("INT÷", {y, x}, floored_quotient(y, x), half_even(floor_of(ratio)));
        expect("IDIV", {y, x}, truncated_quotient(y, x), half_even(whole_part(ratio)));
        expect("RMDR", {y, x}, floored_remainder(y, x),
               half_even(exact(y) - exact(x) * floor_of(ratio)));
    }
    CHECK(floored_remainder(number("9"), number("-7")).value == number("-5"));
    CHECK(floored_quotient(number("9"), number("-7")).value == number("-2"));
    CHECK(truncated_quotient(number("9"), number("-7")).value == number("-1"));
    CHECK(floored_remainder(one, {}).error == MathError::divide_by_zero);
}

TEST_CASE("published results of arithmetic") {
    CHECK(multiply(reciprocal(number("3")).value, number("5")).value == number("1.66666666666"));
    CHECK(add(number("100000000001"), number(".5")).value == number("100000000002"));
    CHECK(square(square_root(number("2")).value).value == number("1.99999999999"));
}

TEST_CASE("arithmetic names its errors") {
    CHECK(divide(one, {}).error == MathError::divide_by_zero);
    CHECK(divide({}, {}).error == MathError::divide_by_zero);
    CHECK(percent_change({}, one).error == MathError::divide_by_zero);
    CHECK(square_root(-one).error == MathError::sqrt_of_negative);
    CHECK(truncated(number("-3E20")) == -1'000'000'000'000);
}

TEST_CASE("every number survives a trip through double and through its ordinal") {
    Sampler sampler;
    for (int left = cases(2000); left > 0; --left) {
        const Number x = sampler.any();
        const Number moderate = sampler.either_sign(-307, 307);
        CHECK(nearest_number(to_double(moderate)) == moderate);
        CHECK(number_at(ordinal(x)) == x);
    }
    CHECK(number_at(ordinal(one) - 1) == number(".999999999999"));
    CHECK(number_at(-1) == number("-1E-499"));
    using Limits = std::numeric_limits<double>;
    CHECK(to_double(number(".1")) == 0.1);
    CHECK(to_double(-largest_number) == -Limits::max());
    CHECK(to_double(number("1E-499")) == Limits::min());
    CHECK(nearest_number(-Limits::infinity()) == -largest_number);
    CHECK(nearest_number(Limits::quiet_NaN()).is_zero());
}

}  // namespace hp32::reference
