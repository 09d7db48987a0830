#include "emulator/number/statistics.h"

#include "tests/number/sampler.h"

namespace hp32::reference {
namespace {

constexpr Outcome stat_error{{}, MathError::statistics};

Outcome ratio(const Rational& top, const Rational& bottom) {
    return bottom == 0 ? stat_error : half_even(top / bottom);
}

/// The aligned sum: the smaller operand is first rounded to the last place of the larger, or to
/// one place more if it is subtracted from a value with another exponent.
Rational plus(const Rational& left, const Rational& right) {
    if (abs(left) < abs(right)) return plus(right, left);
    if (right == 0) return left;
    Rational decade = ten_power(static_cast<int>(mpz_sizeinbase(left.get_num_mpz_t(), 10)) -
                                static_cast<int>(mpz_sizeinbase(left.get_den_mpz_t(), 10)) + 1);
    while (decade > abs(left)) decade /= 10;
    const Rational unit =
        decade * ten_power(sgn(left) != sgn(right) && abs(right) < decade ? -15 : -14);
    return chop(left + sgn(right) * whole_part(abs(right) / unit + Rational{1, 2}) * unit);
}

Outcome long_ratio(const Rational& top, const Rational& bottom) {
    return bottom == 0 ? stat_error : half_up(chop(top / bottom));
}

/// A 15-digit root is not quite the chopped one, so its last steps are only checked to be near.
void check_root(std::string_view name, std::initializer_list<Number> arguments, Outcome actual,
                bool is_defined, const auto& truth) {
    CHECK(is_failure(actual.error) != is_defined);
    use_precision_for({});
    if (is_defined) expect_near(name, arguments, actual.value, truth(), chops(3, truth()));
}

/// Checks every statistic against the manual's formulas in 15-digit steps. Requires data.
void check_statistics(const Sums& sums, Number probe) {
    const auto arguments = {sums.n, sums.x, sums.y, sums.xx, sums.yy, sums.xy, probe};
    const Rational n = exact(sums.n), x = exact(sums.x), y = exact(sums.y);
    const auto spread = [&](Number products, const Rational& a, const Rational& b) {
        return plus(exact(products), -chop(chop(a * b) / n));
    };
    const Rational sxx = spread(sums.xx, x, x);
    const Rational syy = spread(sums.yy, y, y);
    const Rational sxy = spread(sums.xy, x, y);
    const auto check_deviation = [&](Outcome actual, const Rational& top, const Rational& bottom) {
        check_root("deviation", arguments, actual, bottom != 0 && top * bottom >= 0,
                   [&] { return Real::of(mpfr_sqrt, Real{Rational{top / bottom}}); });
    };
    expect("x̄", arguments, mean_x(sums), ratio(x, n));
    expect("ȳ", arguments, mean_y(sums), ratio(y, n));
    expect("x̄w", arguments, weighted_mean(sums), ratio(exact(sums.xy), y));
    check_deviation(sample_deviation_x(sums), sxx, n - 1);
    check_deviation(sample_deviation_y(sums), syy, n - 1);
    check_deviation(population_deviation_x(sums), sxx, n);
    check_deviation(population_deviation_y(sums), syy, n);
    check_root("r", arguments, correlation(sums), sxx * syy > 0,
               [&] { return Real{sxy} / Real::of(mpfr_sqrt, Real{Rational{sxx * syy}}); });
    expect("m", arguments, slope(sums), long_ratio(sxy, sxx));
    if (sxx == 0) return;
    const Rational m = chop(sxy / sxx);
    const Rational b = plus(chop(y / n), -chop(m * chop(x / n)));
    expect("b", arguments, intercept(sums), half_up(b));
    expect("ŷ", arguments, estimate_y(probe, sums), half_up(plus(chop(m * exact(probe)), b)));
    expect("x̂", arguments, estimate_x(probe, sums), long_ratio(plus(exact(probe), -b), m));
}

}  // namespace

TEST_CASE("a product is chopped before it is added to its sum") {
    Sampler sampler;
    for (int left = cases(600); left > 0; --left) {
        const Sums before{sampler.any(), sampler.any(), sampler.any(),
                          sampler.any(), sampler.any(), sampler.any()};
        const Number y = sampler.any();
        const Number x = sampler.any();
        const int sign = left % 3 == 0 ? -1 : 1;
        Sums after = before;
        const MathError error = (sign < 0 ? remove_point : add_point)(after, y, x);
        MathError expected_error = MathError::none;
        const auto check_sum = [&](Number Sums::*sum, Outcome expected) {
            expected_error = std::max(expected_error, expected.error);
            expect("Σ", {before.*sum, y, x}, {after.*sum}, {expected.value});
        };
        const auto check_products = [&](Number Sums::*sum, Number a, Number b) {
            check_sum(sum, half_up(plus(exact(before.*sum), chop(sign * exact(a) * exact(b)))));
        };
        check_sum(&Sums::n, half_even(exact(before.n) + sign));
        check_sum(&Sums::x, half_even(exact(before.x) + sign * exact(x)));
        check_sum(&Sums::y, half_even(exact(before.y) + sign * exact(y)));
        check_products(&Sums::xx, x, x);
        check_products(&Sums::yy, y, y);
        check_products(&Sums::xy, x, y);
        CHECK(error == expected_error);
    }
}

TEST_CASE("statistics follow their formulas, however close the data") {
    Sampler sampler;
    for (int left = cases(200); left > 0; --left) {
        const Rational centre = left % 2 == 0 ? 0 : exact(sampler.either_sign(2, 6));
        const auto datum = [&] {
            const Rational offset =
                left % 4 < 2 ? exact(sampler.either_sign(-1, 1)) : sampler.between(0, 3);
            return half_even(centre + offset).value;
        };
        Sums sums;
        for (std::int64_t points = sampler.between(1, 6); points > 0; --points) {
            const Number y = datum();
            add_point(sums, y, datum());
        }
        check_statistics(sums, datum());
    }
}

TEST_CASE("statistics take whatever was stored in the sums") {
    Sampler sampler;
    for (int left = cases(150); left > 0; --left) {
        check_statistics({sampler.either_sign(-1, 3), sampler.any(), sampler.any(), sampler.any(),
                          sampler.any(), sampler.any()},
                         sampler.any());
    }
}

TEST_CASE("no statistic is defined without data") {
    for (const auto statistic : {mean_x, mean_y, weighted_mean, sample_deviation_x,
                                 population_deviation_y, correlation, slope, intercept}) {
        CHECK(statistic({}).error == MathError::statistics);
    }
    CHECK(estimate_x(one, {}).error == MathError::statistics);
    CHECK(estimate_y(one, {}).error == MathError::statistics);
}

}  // namespace hp32::reference
