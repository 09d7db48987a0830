#pragma once

#include <algorithm>

#include "emulator/number/rounding.h"

// Numbers counted off in order from zero, so that neighbours differ by one.
namespace hp32 {

inline constexpr std::int64_t numbers_per_decade = Number::coefficient_limit - least_coefficient;

constexpr std::int64_t ordinal(Number x) {
    if (x.is_zero()) return 0;
    const auto [coefficient, scale] = normalized(x);
    const std::int64_t in_decade = magnitude(coefficient) - least_coefficient;
    return with_sign_of((scale - least_scale) * numbers_per_decade + in_decade + 1, coefficient);
}

/// Clamps to the range.
constexpr Number number_at(std::int64_t position) {
    if (position == 0) return {};
    const std::int64_t index = magnitude(position) - 1;
    return pack(with_sign_of(least_coefficient + index % numbers_per_decade, position),
                least_scale + static_cast<int>(index / numbers_per_decade))
        .value;
}

constexpr bool has_number_between(Number one_end, Number other_end) {
    return magnitude(ordinal(one_end) - ordinal(other_end)) > 1;
}

/// The nearest number to x that lies strictly between the ends, or the lower end if none does.
constexpr Number kept_between(Number x, Number one_end, Number other_end) {
    const std::int64_t low = std::min(ordinal(one_end), ordinal(other_end));
    const std::int64_t high = std::max(ordinal(one_end), ordinal(other_end));
    const std::int64_t position = ordinal(x);
    if (position > low && position < high) return x;
    return number_at(position <= low && high - low > 1 ? low + 1 : std::max(high - 1, low));
}

}  // namespace hp32
