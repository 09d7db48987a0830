#include "emulator/number/loop_counter.h"

#include "emulator/number/arithmetic.h"
#include "emulator/number/rounding.h"

namespace hp32 {
namespace {

constexpr int control_places = 5;

/// A counter's new whole part, and what was added to it.
struct Stepped {
    std::int64_t whole = 0;
    std::int64_t change = 0;
    bool finished = false;
};

/// Takes the counter c.fffii as the integer cfffii.
Stepped stepped(std::uint64_t digits, std::int64_t sign, Direction direction) {
    const auto control = static_cast<std::uint32_t>(digits % 100'000);
    const std::int64_t limit = control / 100;
    std::int64_t change = static_cast<int>(direction);
    // As a branch, this lets the next pass start before the digits of this one are known.
    if (control != 100 * limit) [[unlikely]] {
        change *= control - 100 * limit;
    }
    const std::int64_t whole =
        with_sign_of(static_cast<std::int64_t>(digits / 100'000), sign) + change;
    return {whole, change, (whole > limit) == (direction == Direction::up)};
}

[[gnu::noinline]] Count count_in_general(Number counter, Direction direction) {
    const bool up = direction == Direction::up;
    if (is_integer(counter)) {
        const Number next = add(counter, up ? one : -one).value;
        return {next, up != next.is_negative()};
    }
    const auto [coefficient, scale] = decimal(size_of(counter));
    const std::int64_t digits = whole_part_of(coefficient * ten_to[control_places], scale);
    const Stepped next = stepped(digits, counter.coefficient(), direction);
    const Number fraction = fractional_part(size_of(counter)).value;
    return {add(Number::integer(next.whole), next.whole < 0 ? -fraction : fraction).value,
            next.finished};
}

}  // namespace

[[gnu::flatten]] Count count_scaled(Number counter, Direction direction) {
    // Usually the counter keeps its sign and its number of digits.
    const std::int64_t coefficient = counter.coefficient();
    const int scale = counter.tagged_scale();
    if (coefficient > 0 && scale < 0 && scale > -Number::digits) {
        const Stepped next =
            stepped(drop_digits(coefficient * ten_to[control_places], -scale), 1, direction);
        const std::int64_t digits = coefficient + next.change * ten_to[-scale];
        if (digits > least_coefficient && digits < Number::coefficient_limit) {
            return {Number::scaled(digits, scale), next.finished};
        }
    }
    return count_in_general(counter, direction);
}

}  // namespace hp32
