#pragma once

#include <optional>

#include "emulator/number/method/long.h"

namespace hp32::method {

/// The argument of eˣ, to which yˣ sometimes gives a 16th digit.
struct Exponent {
    Long value;
    int next_digit = 0;

    [[nodiscard]] constexpr Decimal decimal() const {
        return {value.mantissa * 10 + with_sign_of(next_digit, value.mantissa),
                value.exponent - Long::digits};
    }
};

Long exponential(Exponent x);
inline Long exponential(Long x) { return exponential(Exponent{x}); }

struct Exponential {
    Long value;
    Long less_one;
};

/// eˣ and eˣ - 1 for 0 ≤ x, with the extra correction that the hyperbolic functions get.
Exponential careful_exponential(Long x);

/// yˣ, if y is a power of ten and x is whole.
std::optional<Long> exact_power(Long y, Long x);
/// x × ln y, whose exponential is any other power. Requires 0 < y.
Exponent log_of_power(Long y, Long x);
/// yˣ. Requires 0 < y.
Long power(Long y, Long x);

}  // namespace hp32::method
