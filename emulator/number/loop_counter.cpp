#include "emulator/number/loop_counter.h"

#include "emulator/number/arithmetic.h"
#include "emulator/number/rounding.h"

namespace hp32 {
namespace {

/// The five digits fffii of fraction × 10^-places.
std::int64_t control_digits(std::int64_t fraction, int places) {
    const int spare = places - 5;
    if (spare <= 0) return fraction * ten_to[-spare];
    return spare > Number::digits ? 0 : drop_digits(fraction, spare);
}

}  // namespace

Count count_scaled(Number counter, Direction direction) {
    const bool up = direction == Direction::up;
    if (is_integer(counter)) {
        const Number next = add(counter, up ? one : -one).value;
        return {next, up != next.is_negative()};
    }
    const auto [coefficient, scale] = decimal(counter);
    const std::int64_t size = magnitude(coefficient);
    const bool has_whole = scale > -Number::digits;
    const std::int64_t whole = has_whole ? drop_digits(size, -scale) : 0;
    const std::int64_t fraction = has_whole ? size - whole * ten_to[-scale] : size;
    const std::int64_t control = control_digits(fraction, -scale);
    const std::int64_t limit = control / 100;
    const std::int64_t step = control % 100 == 0 ? 1 : control % 100;
    const std::int64_t next = with_sign_of(whole, coefficient) + (up ? step : -step);
    const bool finished = up ? next > limit : next <= limit;

    if (has_whole) {
        const std::int64_t digits = magnitude(next) * ten_to[-scale] + fraction;
        if (digits >= least_coefficient && digits < Number::coefficient_limit) {
            return {Number::scaled(with_sign_of(digits, next), scale), finished};
        }
    }
    const Number kept = rounded(Decimal{with_sign_of(fraction, next), scale}).value;
    return {add(Number::integer(next), kept).value, finished};
}

}  // namespace hp32
