#include "emulator/number/wide.h"

#include "emulator/number/binary.h"
#include "emulator/number/rounding.h"

// A double gives the digits to within a unit, and the exact remainder settles that unit. Within a
// rounding error of a power of ten the scale may be out by one, but both scales give that power.
namespace hp32 {

Int128 shortened(Int128 value, int places) {
    if (places + 1 >= std::ssize(wide_ten_to)) return sign_of(value);
    const Int128 kept = value / wide_ten_to[places + 1];
    return 10 * kept + sign_of(value - kept * wide_ten_to[places + 1]);
}

Outcome rounded(Int128 coefficient, int scale) {
    if (magnitude(coefficient) < ten_to[max_word_digits]) {
        return rounded(Decimal{static_cast<std::int64_t>(coefficient), scale});
    }
    const Scaling<double> scaling = scaling_of(approximately<double>(coefficient));
    const std::int64_t estimate = std::llrint(scaling.digits);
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
    const Scaling<double> scaling =
        scaling_of(approximately<double>(coefficient) / static_cast<double>(bottom.coefficient));
    const std::int64_t estimate = std::llrint(scaling.digits);
    const Int128 unit = bottom.coefficient * wide_ten_to[std::max(scaling.scale, 0)];
    const Int128 remainder =
        coefficient * wide_ten_to[std::max(-scaling.scale, 0)] - estimate * unit;
    return pack(corrected(estimate, remainder, unit), scale - bottom.scale + scaling.scale);
}

}  // namespace hp32
