#pragma once

#include "emulator/number/number.h"
#include "emulator/number/format.h"

namespace hp32 {

/// Integrates. It never calls the function: it names an x and is then told f(x).
class Integrator {
  public:
    Integrator() = default;
    /// `accuracy` says how uncertain each sample is. Equal limits are finished at once.
    Integrator(Number lower, Number upper, DisplayFormat accuracy);

    [[nodiscard]] Number next_x() const;
    void accept(Number value);
    [[nodiscard]] bool finished() const;

    [[nodiscard]] Outcome integral() const;
    [[nodiscard]] Number uncertainty() const;
    [[nodiscard]] Number lower() const;
    [[nodiscard]] Number upper() const;

    /// Calls `visit(name, member)` for the whole state: `Number`, `std::int64_t`, `long double`.
    template <class Visit>
    void for_each_member(Visit&& /*visit*/) {}
};

}  // namespace hp32
