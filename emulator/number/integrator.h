#pragma once

#include <array>

#include "emulator/number/format.h"
#include "emulator/number/number.h"

namespace hp32 {

/// Integrates. It never calls the function: it names an x and is then told f(x).
///
/// Romberg's method on midpoints, after a substitution that crowds them towards the limits.
class Integrator {
  public:
    /// Each level has twice the samples of the one before, and the first has one.
    static constexpr int max_levels = 16;

    Integrator() = default;
    /// `accuracy` says how uncertain each sample is. Equal limits are finished at once.
    Integrator(Number lower, Number upper, DisplayFormat accuracy);

    [[nodiscard]] Number next_x() const;
    void accept(Number value);
    [[nodiscard]] bool finished() const;

    [[nodiscard]] Outcome integral() const;
    [[nodiscard]] Number uncertainty() const;
    [[nodiscard]] Number lower() const { return lower_; }
    [[nodiscard]] Number upper() const { return upper_; }

    /// Calls `visit(name, member)` for the whole state: `Number`, `std::int64_t`, `long double`.
    template <class Visit>
    void for_each_member(Visit&& visit) {
        visit("lower", lower_);
        visit("upper", upper_);
        visit("notation", notation_);
        visit("places", places_);
        visit("sample", sample_);
        visit("sum", sum_);
        visit("band", band_);
        visit("edge", edge_);
        visit("oldedge", earlier_edge_);
        visit("estimate", estimate_);
        visit("change", change_);
        visit("uncertainty", uncertainty_);
        constexpr std::array names{"row0", "row1", "row2", "row3", "row4", "row5"};
        for (std::size_t column = 0; column < row_.size(); ++column) {
            visit(names[column], row_[column]);
        }
    }

  private:
    [[nodiscard]] long double width() const;
    [[nodiscard]] long double half_unit(Number value) const;
    /// The mean value by each of two rules, both extrapolated.
    struct Estimates {
        long double trapezium = 0;
        long double midpoint = 0;
    };
    [[nodiscard]] Estimates extrapolate(long double mean, int level);
    void finish_level(int level);

    Number lower_{};
    Number upper_{};
    std::int64_t notation_ = 0;
    std::int64_t places_ = 0;
    /// Level k has the samples from 2^k up to 2^(k+1). Zero means finished.
    std::int64_t sample_ = 0;
    /// This level's weighted sums of the values and of their uncertainties.
    long double sum_ = 0;
    long double band_ = 0;
    /// The size of the weighted samples next to the limits, at this level and the one before.
    long double edge_ = 0;
    long double earlier_edge_ = 0;
    /// The mean value of the function, how far the last level moved it, and its uncertainty.
    long double estimate_ = 0;
    long double change_ = 0;
    long double uncertainty_ = 0;
    /// The last row of Romberg's table for the trapezium rule, which uses every sample so far.
    std::array<long double, 6> row_{};
};

}  // namespace hp32
