#pragma once

#include <array>
#include <cstdint>

#include "emulator/number/method/long.h"

// Logarithms, exponentials and angles are built up a decimal place at a time. A step at level j is
// a factor of 1 + 10^-j, or a turn through atan 10^-j, and its integers count units of 10^-(15+j).
// The loops over levels are unrolled, which turns their divisions into multiplications.
namespace hp32::method {

inline constexpr int level_count = 8;
inline constexpr int last_level = level_count - 1;

using Units = std::uint64_t;
/// A value for each level.
using Levels = std::array<Units, level_count>;

inline constexpr auto units_ten_to = powers_of<Units, Long::digits + 1>(10);
/// 10^-j, in the units of level j.
inline constexpr Units level_one = Long::mantissa_limit;

/// ln(1 + 10^-j)
inline constexpr Levels log_steps{693'147'180'559'945, 953'101'798'043'249, 995'033'085'316'808,
                                  999'500'333'083'533, 999'950'003'333'083, 999'995'000'033'333,
                                  999'999'500'000'333, 999'999'950'000'003};
/// atan 10^-j. Angles start at level 1.
inline constexpr Levels angle_steps{0,
                                    996'686'524'911'620,
                                    999'966'668'666'524,
                                    999'999'666'666'867,
                                    999'999'996'666'667,
                                    999'999'999'966'667,
                                    999'999'999'999'667,
                                    999'999'999'999'997};

/// A value as so many steps at each level, and a rest in the units of the last.
struct Steps {
    Levels counts{};
    Units rest = 0;

    /// The first level that has a step, or `level_count`.
    [[nodiscard]] int first_used() const {
        int level = 0;
        while (level < level_count && counts[level] == 0) ++level;
        return level;
    }
};

/// Takes as many of each step as fit from `value`, which is in the units of level `first`.
template <const Levels& sizes>
Steps divided_into(Units value, int first) {
    Steps steps;
#pragma GCC unroll 8
    for (int level = 0; level < level_count; ++level) {
        if (level < first || sizes[level] == 0) continue;
        if (level > first) value *= 10;
        steps.counts[level] = value / sizes[level];
        value %= sizes[level];
    }
    steps.rest = value;
    return steps;
}

/// The reverse: what the steps come to in the units of level `first`.
inline Units total_of(const Steps& steps, const Levels& sizes, int first) {
    Units total = steps.rest + steps.counts[last_level] * sizes[last_level];
    for (int level = last_level - 1; level >= first; --level) {
        total = total / 10 + steps.counts[level] * sizes[level];
    }
    return total;
}

/// So many units of a level, chopped.
constexpr Long from_units(Units value, int level) {
    return chopped(static_cast<std::int64_t>(value), -Long::digits - level);
}

/// r ÷ (1 - r/2), which for r below 1E-7 is as good as both -ln(1 - r) and eʳ - 1.
inline Long pade(Long r) {
    const std::int64_t half = drop_digits(5 * r.mantissa, std::min(-r.exponent, max_word_digits));
    return r / chopped(Long::mantissa_limit - half, -Long::digits);
}

/// The same for units of the last level.
inline Units pade(Units r) {
    return static_cast<Units>(Unsigned128{r} * level_one /
                              (level_one - 5 * r / units_ten_to[level_count]));
}

}  // namespace hp32::method
