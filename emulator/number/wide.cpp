#include "emulator/number/wide.h"

#include "emulator/number/doubles.h"
#include "emulator/number/rounding.h"

// A double gives the digits to within a unit, and the exact remainder settles that unit. Within a
// rounding error of a power of ten the scale may be out by one, but both scales give that power.
namespace hp32 {
namespace {

/// Within three roundings. Requires at most 126 bits.
double approximately(Int128 value) {
    // A signed low half keeps small negative values from cancelling.
    const auto low = static_cast<std::int64_t>(value);
    const auto high = static_cast<std::int64_t>(value >> 64) - (low >> 63);
    return static_cast<double>(high) * 0x1p64 + static_cast<double>(low);
}

/// estimate + remainder ÷ divisor, to the nearest with ties to even. The fraction is below one.
std::int64_t corrected(std::int64_t estimate, Int128 remainder, Int128 divisor) {
    const bool moves = 2 * magnitude(remainder) - magnitude(divisor) + (estimate & 1) > 0;
    return estimate + with_sign_of(static_cast<int>(moves), (remainder ^ divisor) < 0 ? -1 : 1);
}

}  // namespace

Int128 shortened(Int128 value, int places) {
    if (places + 1 >= std::ssize(wide_ten_to)) return sign_of(value);
    const Int128 kept = value / wide_ten_to[places + 1];
    return 10 * kept + sign_of(value - kept * wide_ten_to[places + 1]);
}

Outcome rounded(Int128 coefficient, int scale) {
    if (magnitude(coefficient) < ten_to[max_word_digits]) {
        return rounded(Decimal{static_cast<std::int64_t>(coefficient), scale});
    }
    const Scaling scaling = scaling_of(approximately(coefficient));
    const std::int64_t estimate = nearest_integer(scaling.digits);
    const Int128 unit = wide_ten_to[scaling.scale];
    return pack(corrected(estimate, coefficient - estimate * unit, unit), scale + scaling.scale);
}

std::optional<Number> as_number(Wide exact) {
    const Number nearest = rounded(exact).value;
    return (exact + wide(-nearest)).coefficient == 0 ? std::optional{nearest} : std::nullopt;
}

Outcome quotient(Int128 coefficient, int scale, Number divisor) {
    if (coefficient == 0) return {};
    const Decimal bottom = decimal(divisor);
    const Scaling scaling =
        scaling_of(approximately(coefficient) / static_cast<double>(bottom.coefficient));
    const std::int64_t estimate = nearest_integer(scaling.digits);
    const Int128 unit = bottom.coefficient * wide_ten_to[std::max(scaling.scale, 0)];
    const Int128 remainder =
        coefficient * wide_ten_to[std::max(-scaling.scale, 0)] - estimate * unit;
    return pack(corrected(estimate, remainder, unit), scale - bottom.scale + scaling.scale);
}

}  // namespace hp32
