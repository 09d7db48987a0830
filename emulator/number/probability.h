#pragma once

#include "emulator/number/number.h"

namespace hp32 {

/// x!, which is Γ(x + 1) for a non-integer.
Outcome factorial(Number x);
Outcome combinations(Number n, Number r);
Outcome permutations(Number n, Number r);

/// The random number generator's state: an odd integer below 10^15.
struct Seed {
    std::uint64_t state = 999'500'333'083'533;
    friend bool operator==(Seed, Seed) = default;
};

Number next_random(Seed& seed);
/// The state after `x SEED`. For zero it is derived from `previous`, as the core has no clock.
Seed seed_from(Number x, Seed previous);

}  // namespace hp32
