#include "emulator/number/tiers.h"

#include "emulator/number/approximate.h"

namespace hp32 {
namespace {

constexpr long double below_range = 1e-501L;
constexpr long double above_range = 1e501L;

/// The scale that leaves 12 digits before the point. Requires a size near the range.
int scale_for(long double size) {
    const int scale = decade_of(std::ilogb(size)) - Number::digits + 1;
    return size * long_power_of_ten(-scale) >= Number::coefficient_limit ? scale + 1 : scale;
}

}  // namespace

std::optional<Outcome> settle(const Ball<long double>& result, Rule rule) {
    const long double size = std::abs(result.value);
    if (size + result.error < below_range) return Outcome{};
    if (size - result.error > above_range) return overflowed(result.value < 0);
    if (!(size >= below_range && size <= above_range)) return std::nullopt;
    const int scale = scale_for(size);
    const long double factor = long_power_of_ten(-scale);
    const long double error = (result.error + balls::roundings(size, 3)) * factor;
    return settle_digits(size * factor, error, scale, result.value < 0, rule);
}

Outcome settle(const Ball<Precise>& result, Rule rule) {
    const Precise size = abs(result.value);
    if (size <= result.error) return {};
    if (size > Precise{Wide{1, Number::max_exponent + 1}}) return overflowed(result.value < 0);
    if (size < Precise{Wide{1, -Number::max_exponent - 1}}) return {};
    Decimal digits = (size + result.error * 2).leading_digits(max_word_digits);
    const bool more_follow =
        size - result.error * 2 > Precise{Wide{digits.coefficient, digits.scale}};
    if (more_follow) digits.coefficient |= 1;
    const Outcome outcome =
        rule == Rule::guard_digits ? rounded_by_guard_digits(digits) : rounded(digits);
    return {result.value < 0 ? -outcome.value : outcome.value, outcome.error};
}

long double to_long_double(Number x) { return Tier<long double>{}(x).value; }

Number nearest_number(long double value) {
    const long double size = std::abs(value);
    if (!(size >= below_range)) return {};
    if (size > above_range) return overflowed(value < 0).value;
    const int scale = scale_for(size);
    return pack(std::llrint(value * long_power_of_ten(-scale)), scale).value;
}

}  // namespace hp32
