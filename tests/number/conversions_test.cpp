#include "emulator/number/conversions.h"

#include "tests/number/sampler.h"

namespace hp32::reference {
namespace {

struct Time {
    Rational hours;
    Rational minutes;
    Rational seconds;
};

Time split_time(const Rational& value, int per_field) {
    const Rational hours = whole_part(value);
    const Rational minutes = (value - hours) * per_field;
    return {hours, whole_part(minutes), (minutes - whole_part(minutes)) * per_field};
}

}  // namespace

TEST_CASE("units convert exactly, with one rounding") {
    const Rational pound = 45'359'237 * ten_power(-8);
    const Rational inch = 254 * ten_power(-2);
    const Rational gallon = 3'785'411'784 * ten_power(-9);
    Sampler sampler;
    for (int left = cases(400); left > 0; --left) {
        const Number x = sampler.any();
        expect("→KG", {x}, to_kilograms(x), half_even(exact(x) * pound));
        expect("→LB", {x}, to_pounds(x), half_even(exact(x) / pound));
        expect("→CM", {x}, to_centimetres(x), half_even(exact(x) * inch));
        expect("→IN", {x}, to_inches(x), half_even(exact(x) / inch));
        expect("→L", {x}, to_litres(x), half_even(exact(x) * gallon));
        expect("→GAL", {x}, to_gallons(x), half_even(exact(x) / gallon));
        expect("→°F", {x}, to_fahrenheit(x), half_even(exact(x) * 9 / 5 + 32));
        expect("→°C", {x}, to_celsius(x), half_even((exact(x) - 32) * 5 / 9));
    }
}

TEST_CASE("times convert, and never show 60 seconds or minutes") {
    Sampler sampler;
    for (int left = cases(1000); left > 0; --left) {
        const Number x = sampler.any();
        const Time read = split_time(exact(x), 100);
        use_precision_for({});
        const Real hours{Rational{read.hours + read.minutes / 60 + read.seconds / 3600}};
        expect_near("→HR", {x}, to_hours(x).value, hours, chops(3, hours));

        const Time time = split_time(exact(x), 60);
        Time shown = split_time(
            exact(half_even(time.hours + time.minutes / 100 + time.seconds / 10000).value), 100);
        if (abs(shown.seconds) == 60) shown = {shown.hours, shown.minutes + shown.seconds / 60, 0};
        if (abs(shown.minutes) == 60) shown = {shown.hours + shown.minutes / 60, 0, 0};
        expect("→HMS", {x}, to_hours_minutes_seconds(x),
               half_even(shown.hours + shown.minutes / 100 + shown.seconds / 10000));
    }
    CHECK(to_hours_minutes_seconds(number("1.33333333333")).value == number("1.2"));
    CHECK(to_hours_minutes_seconds(number("-1.99999999999")).value == number("-2"));
    CHECK(to_hours(number("1.9")).value == number("2.5"));
}

}  // namespace hp32::reference
