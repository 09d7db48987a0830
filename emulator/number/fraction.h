#pragma once

#include <string>

#include "emulator/number/number.h"

namespace hp32 {

inline constexpr int max_denominator = 4095;

/// Which denominators the fraction display may use; flags 8 and 9 choose.
enum class Denominators : std::uint8_t { best, factors, fixed };

struct FractionFormat {
    int limit = max_denominator;
    Denominators denominators = Denominators::best;
};

struct FractionText {
    std::string text;
    /// Positive if the true magnitude is above the one shown (▲), negative if below (▼).
    int excess = 0;
};

/// `1 3/4`, fitted to `cells` with `…`. Requires |x| < 10^12.
FractionText format_fraction(Number x, FractionFormat format, int cells = Number::digits);
/// RND in the fraction display. Takes any x.
Outcome round_to_fraction(Number x, FractionFormat format);

}  // namespace hp32
