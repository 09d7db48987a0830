#include "emulator/number/statistics.h"

#include "emulator/number/tiers.h"

namespace hp32 {
namespace {

constexpr Outcome undefined_statistic = failure(MathError::statistics);

/// ab - cd, which is where statistics cancel.
Terms determinant(Number a, Number b, Number c, Number d) {
    return {product(a, b), product(-c, d)};
}

// Each is n times a sum of products of deviations from the mean.
Terms spread_x(const Sums& sums) { return determinant(sums.n, sums.xx, sums.x, sums.x); }
Terms spread_y(const Sums& sums) { return determinant(sums.n, sums.yy, sums.y, sums.y); }
Terms joint_spread(const Sums& sums) { return determinant(sums.n, sums.xy, sums.x, sums.y); }

/// The intercept times `spread_x`.
Terms scaled_intercept(const Sums& sums) { return determinant(sums.y, sums.xx, sums.x, sums.xy); }

bool has_line(const Sums& sums) { return !sums.n.is_zero() && spread_x(sums).sign() != 0; }

Outcome mean(Number total, Number count) {
    return count.is_zero() ? undefined_statistic : divide(total, count);
}

enum class Data : std::uint8_t { sample, population };

Outcome deviation(const Terms& spread, Number n, Data data) {
    const int freedom_sign =
        sign_of((data == Data::sample ? subtract(n, one).value : n).coefficient());
    const int divisor_sign = sign_of(n.coefficient()) * freedom_sign;
    if (divisor_sign == 0 || spread.sign() == -divisor_sign) return undefined_statistic;
    const auto formula = [=](auto tier) {
        const auto freedom = data == Data::sample ? tier.less_one(n) : tier(n);
        return sqrt(tier(spread) / (tier(n) * freedom));
    };
    return evaluate(formula, Rule::half_even);
}

/// The slope or the intercept.
Outcome line_coefficient(const Terms& scaled, const Sums& sums) {
    return has_line(sums) ? ratio(scaled, spread_x(sums)) : undefined_statistic;
}

Terms negated(const Terms& terms) {
    return {{-terms.first.coefficient, terms.first.scale},
            {-terms.second.coefficient, terms.second.scale}};
}

/// (value × factor + offset) ÷ divisor. Short data often give a tie, and are worked exactly.
Outcome along_line(Number value, const Terms& factor, const Terms& offset, const Terms& divisor) {
    const auto formula = [&](auto tier) {
        return (tier(value) * tier(factor) + tier(offset)) / tier(divisor);
    };
    return settle_or(formula(Tier<double>{}), Rule::half_even, [&] {
        const std::optional<Number> short_factor = as_number(factor.total());
        const std::optional<Number> short_offset = as_number(offset.total());
        if (!short_factor || !short_offset) return evaluate_slowly(formula, Rule::half_even);
        return ratio({product(value, *short_factor), wide(*short_offset)}, divisor);
    });
}

Outcome add_term(Number total, Number left, Number right) {
    std::int64_t term = 0;
    if (!__builtin_mul_overflow(left.word(), right.word(), &term) && Number::fits_integer(term)) {
        return add(total, Number::integer(term));
    }
    return add_product(total, left, right);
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
    keep(sums.xx, add_term(sums.xx, signed_x, x));
    keep(sums.yy, add_term(sums.yy, signed_y, y));
    keep(sums.xy, add_term(sums.xy, signed_x, y));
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
    const Terms across = spread_x(sums);
    const Terms up = spread_y(sums);
    if (sums.n.is_zero() || across.sign() * up.sign() <= 0) return undefined_statistic;
    const auto formula = [&](auto tier) {
        return negated_if(sums.n.is_negative(),
                          tier(joint_spread(sums)) / sqrt(tier(across) * tier(up)));
    };
    return evaluate(formula, Rule::half_even);
}

Outcome slope(const Sums& sums) { return line_coefficient(joint_spread(sums), sums); }
Outcome intercept(const Sums& sums) { return line_coefficient(scaled_intercept(sums), sums); }

Outcome estimate_x(Number y, const Sums& sums) {
    if (!has_line(sums) || joint_spread(sums).sign() == 0) return undefined_statistic;
    return along_line(y, spread_x(sums), negated(scaled_intercept(sums)), joint_spread(sums));
}

Outcome estimate_y(Number x, const Sums& sums) {
    if (!has_line(sums)) return undefined_statistic;
    return along_line(x, joint_spread(sums), scaled_intercept(sums), spread_x(sums));
}

}  // namespace hp32
