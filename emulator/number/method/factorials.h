#pragma once

#include "emulator/number/method/long.h"

namespace hp32::method {

/// x! for a value that is not whole, of which `floor` is the integer below.
Long fractional_factorial(Long x, int floor);

struct Selections {
    Long count;
    /// Whether the last step chopped nothing.
    bool is_exact = true;
};

/// The ways to take k of n things. Requires 0 ≤ k ≤ n.
Selections combinations(std::int64_t n, std::int64_t k);
Selections permutations(std::int64_t n, std::int64_t k);

}  // namespace hp32::method
