#include "emulator/number/statistics.h"

#include <optional>

#include "emulator/number/arithmetic.h"
#include "emulator/number/filter/statistics.h"
#include "emulator/number/method/long.h"

// The manual's formulas, worked in 15-digit steps.
namespace hp32 {
namespace {

using method::Long;
using method::to_long;

constexpr Outcome undefined_statistic = failure(MathError::statistics);

/// Σab - Σa Σb ÷ n: the sum of the products of deviations from the means. Requires data.
Long spread(Number products, Number a, Number b, Number n) {
    return to_long(products) - to_long(a) * to_long(b) / to_long(n);
}

Long spread_x(const Sums& sums) { return spread(sums.xx, sums.x, sums.x, sums.n); }
Long spread_y(const Sums& sums) { return spread(sums.yy, sums.y, sums.y, sums.n); }
Long joint_spread(const Sums& sums) { return spread(sums.xy, sums.x, sums.y, sums.n); }

Outcome mean(Number total, Number count) {
    return count.is_zero() ? undefined_statistic : divide(total, count);
}

enum class Data : std::uint8_t { sample, population };

Outcome deviation(Number squares, Number total, Number n, Data data) {
    const Long freedom = data == Data::sample ? to_long(n) - method::long_one : to_long(n);
    if (n.is_zero() || freedom.is_zero()) return undefined_statistic;
    const Long variance = spread(squares, total, total, n) / freedom;
    return variance.is_negative() ? undefined_statistic : rounded(square_root(variance));
}

struct FittedLine {
    Long slope;
    Long intercept;
};

std::optional<FittedLine> fitted_line(const Sums& sums) {
    if (sums.n.is_zero() || spread_x(sums).is_zero()) return std::nullopt;
    const Long slope = joint_spread(sums) / spread_x(sums);
    const Long n = to_long(sums.n);
    return FittedLine{slope, to_long(sums.y) / n - slope * (to_long(sums.x) / n)};
}

/// total + left × right
Outcome add_term(Number total, Number left, Number right) {
    std::int64_t term = 0;
    if (multiply_small(left, right, term) && Number::fits_integer(total.word() + term)) {
        return {Number::integer(total.word() + term)};
    }
    const filter::Estimate estimate =
        filter::running_total(total, value_of(left) * value_of(right));
    return filter::answer(filter::certain_whole(estimate),
                          [=] { return rounded(to_long(total) + to_long(left) * to_long(right)); });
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

[[gnu::flatten]] MathError add_point(Sums& sums, Number y, Number x) {
    return accumulate(sums, y, x, false);
}
MathError remove_point(Sums& sums, Number y, Number x) { return accumulate(sums, y, x, true); }

Outcome mean_x(const Sums& sums) { return mean(sums.x, sums.n); }
Outcome mean_y(const Sums& sums) { return mean(sums.y, sums.n); }
Outcome weighted_mean(const Sums& sums) { return mean(sums.xy, sums.y); }

Outcome sample_deviation_x(const Sums& sums) {
    return deviation(sums.xx, sums.x, sums.n, Data::sample);
}
Outcome sample_deviation_y(const Sums& sums) {
    return deviation(sums.yy, sums.y, sums.n, Data::sample);
}
Outcome population_deviation_x(const Sums& sums) {
    return deviation(sums.xx, sums.x, sums.n, Data::population);
}
Outcome population_deviation_y(const Sums& sums) {
    return deviation(sums.yy, sums.y, sums.n, Data::population);
}

Outcome correlation(const Sums& sums) {
    if (sums.n.is_zero()) return undefined_statistic;
    const Long spreads = spread_x(sums) * spread_y(sums);
    if (spreads.mantissa <= 0) return undefined_statistic;
    return rounded(joint_spread(sums) / square_root(spreads));
}

Outcome slope(const Sums& sums) {
    const std::optional<FittedLine> line = fitted_line(sums);
    return line ? rounded(line->slope) : undefined_statistic;
}

Outcome intercept(const Sums& sums) {
    const std::optional<FittedLine> line = fitted_line(sums);
    return line ? rounded(line->intercept) : undefined_statistic;
}

Outcome estimate_x(Number y, const Sums& sums) {
    const std::optional<FittedLine> line = fitted_line(sums);
    if (!line || line->slope.is_zero()) return undefined_statistic;
    return rounded((to_long(y) - line->intercept) / line->slope);
}

Outcome estimate_y(Number x, const Sums& sums) {
    const std::optional<FittedLine> line = fitted_line(sums);
    return line ? rounded(line->slope * to_long(x) + line->intercept) : undefined_statistic;
}

}  // namespace hp32
