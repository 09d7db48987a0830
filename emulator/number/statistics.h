#pragma once

#include "emulator/number/number.h"

namespace hp32 {

/// The six statistics registers, in the order in which (i) reaches them.
struct Sums {
    Number n{};
    Number x{};
    Number y{};
    Number xx{};
    Number yy{};
    Number xy{};
};

/// Σ+ and Σ-. Each gives `overflow` if a sum was clamped.
MathError add_point(Sums& sums, Number y, Number x);
MathError remove_point(Sums& sums, Number y, Number x);

Outcome mean_x(const Sums& sums);
Outcome mean_y(const Sums& sums);
Outcome weighted_mean(const Sums& sums);
Outcome sample_deviation_x(const Sums& sums);
Outcome sample_deviation_y(const Sums& sums);
Outcome population_deviation_x(const Sums& sums);
Outcome population_deviation_y(const Sums& sums);
Outcome correlation(const Sums& sums);
Outcome slope(const Sums& sums);
Outcome intercept(const Sums& sums);
Outcome estimate_x(Number y, const Sums& sums);
Outcome estimate_y(Number x, const Sums& sums);

}  // namespace hp32
