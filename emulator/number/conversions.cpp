#include "emulator/number/conversions.h"

#include "emulator/number/arithmetic.h"
#include "emulator/number/method/rotation.h"
#include "emulator/number/wide.h"

namespace hp32 {
namespace {

constexpr Number kilograms_per_pound = Number::scaled(453'592'370'000, -12);
constexpr Number centimetres_per_inch = Number::scaled(254'000'000'000, -11);
constexpr Number litres_per_gallon = Number::scaled(378'541'178'400, -11);
constexpr Number fahrenheit_per_celsius = Number::scaled(180'000'000'000, -11);
constexpr Number freezing_fahrenheit = Number::integer(32);

/// Carries 60 seconds or minutes, which rounding can leave, into the field above.
[[gnu::noinline]] Number carried(Number time) {
    for (const int places : {4, 2}) {
        if (is_integer(time)) break;
        const auto [coefficient, scale] = decimal(time);
        if (whole_part_of(magnitude(coefficient) * ten_to[places], scale) % 100 != 60) break;
        time = rounded(wide(time) + Wide{with_sign_of(40, coefficient), -places}).value;
    }
    return time;
}

}  // namespace

Outcome to_hours(Number x) {
    using method::to_long;
    constexpr Number hundred = Number::integer(100);
    constexpr method::Long sixty = method::chopped(60);
    const Number minutes = multiply(fractional_part(x).value, hundred).value;
    const Number seconds = multiply(fractional_part(minutes).value, hundred).value;
    return rounded(to_long(integer_part(x).value) +
                   (method::chopped(truncated(minutes)) + to_long(seconds) / sixty) / sixty);
}

[[gnu::flatten]] Outcome to_hours_minutes_seconds(Number x) {
    if (is_integer(x)) return {x};
    const auto [coefficient, scale] = decimal(x);
    const std::int64_t size = magnitude(coefficient);
    // HMMSS, read as a plain number, gains 40 on the seconds each minute and 4,000 more each hour.
    const std::int64_t minutes = whole_part_of(60 * size, scale);
    const std::int64_t gain = 40 * minutes + 4000 * whole_part_of(size, scale);
    const std::int64_t digits = 3600 * size + gain * ten_to[std::min(-scale, max_word_digits)];
    const Number time = rounded(Decimal{with_sign_of(digits, coefficient), scale - 4}).value;
    // Rounding can only reach 60 if it is coarse, or from the last second of a minute.
    const bool may_carry = scale > -4 || whole_part_of(3600 * size, scale) == 60 * minutes + 59;
    return {may_carry ? carried(time) : time};
}

Outcome to_degrees(Number x) { return rounded(method::to_long(x) / method::degree); }
Outcome to_radians(Number x) { return rounded(method::to_long(x) * method::degree); }

Outcome to_kilograms(Number x) { return multiply(x, kilograms_per_pound); }
Outcome to_pounds(Number x) { return divide(x, kilograms_per_pound); }

Outcome to_celsius(Number x) {
    return quotient(wide(x) + wide(-freezing_fahrenheit), fahrenheit_per_celsius);
}

Outcome to_fahrenheit(Number x) {
    return rounded(wide(freezing_fahrenheit) + product(x, fahrenheit_per_celsius));
}

Outcome to_centimetres(Number x) { return multiply(x, centimetres_per_inch); }
Outcome to_inches(Number x) { return divide(x, centimetres_per_inch); }
Outcome to_litres(Number x) { return multiply(x, litres_per_gallon); }
Outcome to_gallons(Number x) { return divide(x, litres_per_gallon); }

}  // namespace hp32
