#pragma once

#include <optional>
#include <string>
#include <string_view>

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

/// An unsigned fraction as it is keyed: `1.2.3` is 1 2/3, and `5..8` is 5/8. One whose denominator
/// is missing or zero is zero. Nothing for text that is not digits with exactly two points.
std::optional<Number> parse_keyed_fraction(std::string_view keys);

}  // namespace hp32
