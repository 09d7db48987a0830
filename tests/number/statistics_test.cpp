#include "emulator/number/statistics.h"

#include "tests/number/sampler.h"

namespace hp32::reference {
namespace {

constexpr Outcome stat_error{{}, MathError::statistics};

Outcome ratio(const Rational& top, const Rational& bottom) {
    return bottom == 0 ? stat_error : half_even(top / bottom);
}

Outcome root_of_ratio(const Rational& top, const Rational& bottom, int sign = 1) {
    if (bottom == 0 || top / bottom < 0) return stat_error;
    // The half stands for any digits that follow, which is enough to break a tie.
    const Rational square = top / bottom * ten_power(1100);
    const mpz_class root = sqrt(whole_part(square).get_num());
    const Rational digits = root * root == square ? Rational{root} : root + Rational{1, 2};
    return half_even(sign * digits * ten_power(-550));
}

/// Checks every statistic against the manual's formulas. Requires data.
void check_statistics(const Sums& sums, Number probe) {
    const auto arguments = {sums.n, sums.x, sums.y, sums.xx, sums.yy, sums.xy, probe};
    const Rational n = exact(sums.n), x = exact(sums.x), y = exact(sums.y);
    const Rational sxx = exact(sums.xx) - x * x / n;
    const Rational syy = exact(sums.yy) - y * y / n;
    const Rational sxy = exact(sums.xy) - x * y / n;
    expect("x̄", arguments, mean_x(sums), ratio(x, n));
    expect("ȳ", arguments, mean_y(sums), ratio(y, n));
    expect("x̄w", arguments, weighted_mean(sums), ratio(exact(sums.xy), y));
    expect("sx", arguments, sample_deviation_x(sums), root_of_ratio(sxx, n - 1));
    expect("sy", arguments, sample_deviation_y(sums), root_of_ratio(syy, n - 1));
    expect("σx", arguments, population_deviation_x(sums), root_of_ratio(sxx, n));
    expect("σy", arguments, population_deviation_y(sums), root_of_ratio(syy, n));
    expect("r", arguments, correlation(sums),
           sxx * syy < 0 ? stat_error : root_of_ratio(sxy * sxy, sxx * syy, sgn(sxy)));
    expect("m", arguments, slope(sums), ratio(sxy, sxx));
    if (sxx == 0) return;
    const Rational m = sxy / sxx;
    const Rational b = (y - m * x) / n;
    expect("b", arguments, intercept(sums), half_even(b));
    expect("ŷ", arguments, estimate_y(probe, sums), half_even(m * exact(probe) + b));
    expect("x̂", arguments, estimate_x(probe, sums), ratio(exact(probe) - b, m));
}

}  // namespace

TEST_CASE("each sum is rounded once for each point") {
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
        const auto check_sum = [&](Number Sums::*sum, const Rational& term) {
            const Outcome expected = half_even(exact(before.*sum) + sign * term);
            expected_error = std::max(expected_error, expected.error);
            expect("Σ", {before.*sum, y, x}, {after.*sum}, {expected.value});
        };
        check_sum(&Sums::n, 1);
        check_sum(&Sums::x, exact(x));
        check_sum(&Sums::y, exact(y));
        check_sum(&Sums::xx, exact(x) * exact(x));
        check_sum(&Sums::yy, exact(y) * exact(y));
        check_sum(&Sums::xy, exact(x) * exact(y));
        CHECK(error == expected_error);
    }
}

TEST_CASE("statistics are exact for the sums, however close the data") {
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
