#include "emulator/number/statistics.h"

#include "emulator/number/tiers.h"

namespace hp32 {
namespace {

constexpr Outcome undefined_statistic = failure(MathError::statistics);

/// The difference of two exact products, which is where statistics cancel.
struct Determinant {
    Wide first;
    Wide second;

    Determinant(Number a, Number b, Number c, Number d)
        : first{product(a, b)}, second{product(-c, d)} {}

    [[nodiscard]] int sign() const { return sign_of((first + second).coefficient); }

    template <class Real>
    [[nodiscard]] Ball<Real> in(Tier<Real> tier) const {
        return tier.sum(first, second);
    }
};

// Each is n times a sum of products of deviations from the mean.
Determinant spread_x(const Sums& sums) { return {sums.n, sums.xx, sums.x, sums.x}; }
Determinant spread_y(const Sums& sums) { return {sums.n, sums.yy, sums.y, sums.y}; }
Determinant joint_spread(const Sums& sums) { return {sums.n, sums.xy, sums.x, sums.y}; }

/// The intercept times `spread_x`.
Determinant scaled_intercept(const Sums& sums) { return {sums.y, sums.xx, sums.x, sums.xy}; }

bool has_line(const Sums& sums) { return !sums.n.is_zero() && spread_x(sums).sign() != 0; }

Outcome mean(Number total, Number count) {
    return count.is_zero() ? undefined_statistic : divide(total, count);
}

enum class Data : std::uint8_t { sample, population };

Outcome deviation(Determinant spread, Number n, Data data) {
    const int freedom_sign =
        sign_of((data == Data::sample ? subtract(n, one).value : n).coefficient());
    const int divisor_sign = sign_of(n.coefficient()) * freedom_sign;
    if (divisor_sign == 0 || spread.sign() == -divisor_sign) return undefined_statistic;
    const auto formula = [=](auto tier) {
        const auto freedom = data == Data::sample ? tier.less_one(n) : tier(n);
        return sqrt(spread.in(tier) / (tier(n) * freedom));
    };
    return evaluate(formula, Rule::half_even);
}

/// The slope or the intercept.
Outcome line_coefficient(Determinant scaled, const Sums& sums) {
    if (!has_line(sums)) return undefined_statistic;
    return evaluate([&](auto tier) { return scaled.in(tier) / spread_x(sums).in(tier); },
                    Rule::half_even);
}

Outcome add_product(Number total, Number left, Number right) {
    std::int64_t term = 0;
    if (!__builtin_mul_overflow(left.word(), right.word(), &term) && Number::fits_integer(term)) {
        return add(total, Number::integer(term));
    }
    return rounded(wide(total) + product(left, right));
}

MathError accumulate(Sums& sums, Number y, Number x, bool removing) {
    MathError error = MathError::none;
    const auto keep = [&error](Number& total, Outcome outcome) {
        total = outcome.value;
        if (outcome.error != MathError::none) error = outcome.error;
    };
    const Number signed_x = removing ? -x : x;
    const Number signed_y = removing ? -y : y;
    keep(sums.n, add(sums.n, removing ? -one : one));
    keep(sums.x, add(sums.x, signed_x));
    keep(sums.y, add(sums.y, signed_y));
    keep(sums.xx, add_product(sums.xx, signed_x, x));
    keep(sums.yy, add_product(sums.yy, signed_y, y));
    keep(sums.xy, add_product(sums.xy, signed_x, y));
    return error;
}

}  // namespace

MathError add_point(Sums& sums, Number y, Number x) { return accumulate(sums, y, x, false); }
MathError remove_point(Sums& sums, Number y, Number x) { return accumulate(sums, y, x, true); }

Outcome mean_x(const Sums& sums) { return mean(sums.x, sums.n); }
Outcome mean_y(const Sums& sums) { return mean(sums.y, sums.n); }
Outcome weighted_mean(const Sums& sums) { return mean(sums.xy, sums.y); }

Outcome sample_deviation_x(const Sums& sums) {
    return deviation(spread_x(sums), sums.n, Data::sample);
}
Outcome sample_deviation_y(const Sums& sums) {
    return deviation(spread_y(sums), sums.n, Data::sample);
}
Outcome population_deviation_x(const Sums& sums) {
    return deviation(spread_x(sums), sums.n, Data::population);
}
Outcome population_deviation_y(const Sums& sums) {
    return deviation(spread_y(sums), sums.n, Data::population);
}

Outcome correlation(const Sums& sums) {
    const Determinant across = spread_x(sums);
    const Determinant up = spread_y(sums);
    if (sums.n.is_zero() || across.sign() * up.sign() <= 0) return undefined_statistic;
    const auto formula = [&](auto tier) {
        return negated_if(sums.n.is_negative(),
                          joint_spread(sums).in(tier) / sqrt(across.in(tier)*up.in(tier)));
    };
    return evaluate(formula, Rule::half_even);
}

Outcome slope(const Sums& sums) { return line_coefficient(joint_spread(sums), sums); }
Outcome intercept(const Sums& sums) { return line_coefficient(scaled_intercept(sums), sums); }

Outcome estimate_x(Number y, const Sums& sums) {
    if (!has_line(sums) || joint_spread(sums).sign() == 0) return undefined_statistic;
    const auto formula = [&](auto tier) {
        return (tier(y) * spread_x(sums).in(tier)-scaled_intercept(sums).in(tier)) /
               joint_spread(sums).in(tier);
    };
    return evaluate(formula, Rule::half_even);
}

Outcome estimate_y(Number x, const Sums& sums) {
    if (!has_line(sums)) return undefined_statistic;
    const auto formula = [&](auto tier) {
        return (tier(x) * joint_spread(sums).in(tier) + scaled_intercept(sums).in(tier)) /
               spread_x(sums).in(tier);
    };
    return evaluate(formula, Rule::half_even);
}

}  // namespace hp32
