#include "emulator/number/conversions.h"

#include "emulator/number/tiers.h"

namespace hp32 {
namespace {

constexpr Number kilograms_per_pound = Number::scaled(453'592'370'000, -12);
constexpr Number centimetres_per_inch = Number::scaled(254'000'000'000, -11);
constexpr Number litres_per_gallon = Number::scaled(378'541'178'400, -11);
constexpr Number fahrenheit_per_celsius = Number::scaled(180'000'000'000, -11);
constexpr Number freezing_fahrenheit = Number::integer(32);

/// The whole part of |x| × factor. Requires a non-integer, and a factor of at most 10^6.
std::int64_t whole_multiple(Number x, std::int64_t factor) {
    const auto [coefficient, scale] = decimal(x);
    return scale < -max_word_digits ? 0 : drop_digits(magnitude(coefficient) * factor, -scale);
}

/// By how much HMMSS, read as a plain number, exceeds the seconds that it stands for, when x has
/// `per_hour` minutes to its unit.
Wide sexagesimal_excess(Number x, std::int64_t per_hour) {
    const std::int64_t hours = whole_multiple(x, 1);
    const std::int64_t minutes = whole_multiple(x, per_hour) - hours * per_hour;
    return {with_sign_of(6400 * hours + 40 * minutes, x.coefficient()), 0};
}

/// Carries 60 seconds or minutes, which rounding can leave, into the field above.
Number carried(Number time) {
    const std::int64_t forty = with_sign_of(40, time.coefficient());
    for (const int places : {4, 2}) {
        if (is_integer(time) || whole_multiple(time, ten_to[places]) % 100 != 60) break;
        time = rounded(wide(time) + Wide{forty, -places}).value;
    }
    return time;
}

}  // namespace

Outcome to_hours(Number x) {
    if (is_integer(x)) return {x};
    return quotient(shifted(wide(x), 4) + sexagesimal_excess(-x, 100), Number::integer(3600));
}

Outcome to_hours_minutes_seconds(Number x) {
    if (is_integer(x)) return {x};
    const Wide seconds = product(x, Number::integer(3600));
    return {carried(rounded(shifted(seconds + sexagesimal_excess(x, 60), -4)).value)};
}

Outcome to_degrees(Number x) {
    return evaluate([=](auto tier) { return tier(x) * tier.over_pi(180); });
}

Outcome to_radians(Number x) {
    return evaluate([=](auto tier) { return tier(x) * tier.pi_times(1, 180); });
}

Outcome to_kilograms(Number x) { return multiply(x, kilograms_per_pound); }
Outcome to_pounds(Number x) { return divide(x, kilograms_per_pound); }

Outcome to_celsius(Number x) {
    return quotient(wide(x) + wide(-freezing_fahrenheit), fahrenheit_per_celsius);
}

Outcome to_fahrenheit(Number x) {
    return add_product(freezing_fahrenheit, x, fahrenheit_per_celsius);
}

Outcome to_centimetres(Number x) { return multiply(x, centimetres_per_inch); }
Outcome to_inches(Number x) { return divide(x, centimetres_per_inch); }
Outcome to_litres(Number x) { return multiply(x, litres_per_gallon); }
Outcome to_gallons(Number x) { return divide(x, litres_per_gallon); }

}  // namespace hp32
