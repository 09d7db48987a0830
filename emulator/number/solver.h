#pragma once

#include "emulator/number/number.h"

namespace hp32 {

/// Looks for a root. It never calls the function: it names an x and is then told f(x).
class Solver {
  public:
    Solver() = default;
    Solver(Number first_guess, Number second_guess);

    [[nodiscard]] Number next_x() const;
    void accept(Number value);
    [[nodiscard]] bool finished() const;

    [[nodiscard]] bool found_root() const;
    /// The best estimate so far, the one before it, and f at the best.
    [[nodiscard]] Number estimate() const;
    [[nodiscard]] Number previous_estimate() const;
    [[nodiscard]] Number residual() const;

    /// Calls `visit(name, member)` for the whole state: `Number`, `std::int64_t`, `long double`.
    template <class Visit>
    void for_each_member(Visit&& /*visit*/) {}
};

}  // namespace hp32
