#pragma once

#include "emulator/number/method/long.h"

namespace hp32::method {

struct Hyperbola {
    Long sine;
    Long cosine;

    [[nodiscard]] Long tangent() const { return sine / cosine; }
};

/// SINH and COSH.
Hyperbola hyperbola_at(Long x);

Long inverse_hyperbolic_sine(Long x);
/// Requires 1 ≤ x.
Long inverse_hyperbolic_cosine(Long x);
/// Requires |x| < 1.
Long inverse_hyperbolic_tangent(Long x);

}  // namespace hp32::method
