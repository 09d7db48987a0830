#include "emulator/number/tiers.h"

#include "emulator/number/approximate.h"

namespace hp32 {
namespace {

constexpr long double below_range = 1e-501L;
constexpr long double above_range = 1e501L;

}  // namespace

std::optional<Outcome> settle(const Ball<long double>& result, Rule rule) {
    const long double size = std::abs(result.value);
    if (size + result.error < below_range) return Outcome{};
    if (size - result.error > above_range) return overflowed(result.value < 0);
    if (!(size >= below_range && size <= above_range)) return std::nullopt;
    const auto [digits, scale] = certain_digits(result, rule);
    return digits == 0 ? std::nullopt : std::optional{pack(digits, scale)};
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

Outcome ratio(const Terms& dividend, const Terms& divisor) {
    const auto formula = [&](auto tier) { return tier(dividend) / tier(divisor); };
    return settle_or(formula(Tier<double>{}), Rule::half_even, [&] {
        // A short divisor often gives an exact tie, which only the last tier could decide.
        const std::optional<Number> exact = as_number(divisor.total());
        return exact ? quotient(dividend.total(), *exact)
                     : evaluate_slowly(formula, Rule::half_even);
    });
}

long double to_long_double(Number x) { return Tier<long double>{}(x).value; }

Number nearest_number(long double value) {
    const auto slowly = [value]() -> Outcome {
        if (!(std::abs(value) >= below_range)) return {};
        if (std::abs(value) > above_range) return overflowed(value < 0);
        const Scaling<long double> scaling = scaling_of(value);
        return pack(std::llrint(scaling.digits), scaling.scale);
    };
    return settle_or(balls::operation(static_cast<double>(value), 0.0), Rule::half_even, slowly)
        .value;
}

}  // namespace hp32
