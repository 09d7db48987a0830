#include "emulator/number/method/rotation.h"

#include "emulator/number/method/levels.h"
#include "emulator/number/wide.h"

namespace hp32::method {
namespace {

/// π/4 × 10^31
constexpr Unsigned128 fine_eighth =
    Unsigned128{785'398'163'397'448} * ten_to[16] + 3'096'156'608'458'199;

Long from_fine_radians(Unsigned128 angle) {
    const int excess = std::max(wide_digit_count(static_cast<Int128>(angle)) - Long::digits, 0);
    return chopped(static_cast<std::int64_t>(angle / static_cast<Units>(ten_to[excess])),
                   excess - 31);
}

}  // namespace

Rotation::Rotation(Long angle, AngleMode mode)
    : is_negative_{angle.is_negative()}, is_in_radians_{mode == AngleMode::radians} {
    if (is_in_radians_) {
        reduce_radians(angle.size());
        rotate(rest_);
    } else {
        reduce_degrees(mode == AngleMode::grads ? angle.size() * chopped(9, -1) : angle.size());
        rotate(rest_ * degree);
    }
}

void Rotation::reduce_degrees(Long size) {
    rest_ = size;
    if (size.exponent < 1) return;
    constexpr int places = 13;
    constexpr std::int64_t right = 90 * ten_to[places];
    const auto part = static_cast<std::int64_t>(
        shifted_modulo(size.mantissa, size.exponent - 1, 4 * Unsigned128{right}));
    quadrant_ = static_cast<int>(part / right);
    is_reflected_ = part % right >= right / 2;
    rest_ = chopped(is_reflected_ ? right - part % right : part % right, -places);
}

void Rotation::reduce_radians(Long size) {
    rest_ = size;
    if (size.is_zero() || size.exponent < -1) return;
    Unsigned128 part = static_cast<Unsigned128>(size.mantissa) * ten_to[16];
    if (size.exponent >= 0) {
        constexpr Unsigned128 right = 2 * fine_eighth / 10;
        for (part = shifted_modulo(part, size.exponent, fine_turn); part >= right; part -= right) {
            ++quadrant_;
        }
        part *= 10;
    }
    is_reflected_ = part >= fine_eighth;
    rest_ = from_fine_radians(is_reflected_ ? 2 * fine_eighth - part : part);
}

void Rotation::rotate(Long radians) {
    y_ = radians;
    if (radians.is_zero() || radians.exponent < -level_count) return;
    const bool is_tenths = radians.exponent == -1;
    const Steps steps = divided_into<angle_steps>(radians.mantissa * (is_tenths ? 10 : 1),
                                                  is_tenths ? 1 : -1 - radians.exponent);
    const int first = std::min(steps.first_used(), last_level);
    Units x = Long::least_mantissa;
    Units y = steps.rest;
#pragma GCC unroll 8
    for (int level = last_level; level > 0; --level) {
        if (level < first) break;
        y /= 10;
        for (Units left = steps.counts[level]; left > 0; --left) {
            const Units fall = y / units_ten_to[2 * static_cast<std::size_t>(level)];
            y += x;
            x -= fall;
        }
    }
    x_ = from_units(x - 1, -1);
    y_ = from_units(y, first - 1);
}

/// At these few angles a result is rounded at once, so that a formula goes on with exactly 0.5
/// or 1.
bool Rotation::has_rest(int degrees) const { return !is_in_radians_ && rest_ == chopped(degrees); }

Long Rotation::size_of_cosine(bool steep) const {
    if (steep && y_.is_zero()) return {};
    const Long slope = steep ? x_ / y_ : y_ / x_;
    const Long size = long_one / square_root(chopped_sum(slope * slope, long_one));
    return steep && has_rest(30) ? shortened(size) : size;
}

Long Rotation::sine() const {
    return negated_if((quadrant_ >= 2) != is_negative_, size_of_cosine(!is_steep()));
}

Long Rotation::cosine() const {
    return negated_if(quadrant_ == 1 || quadrant_ == 2, size_of_cosine(is_steep()));
}

std::optional<Long> Rotation::tangent() const {
    if (is_steep() && y_.is_zero()) return std::nullopt;
    const Long size = is_steep() ? x_ / y_ : y_ / x_;
    return negated_if((quadrant_ % 2 != 0) != is_negative_, has_rest(45) ? shortened(size) : size);
}

LongPair to_rectangular(Long angle, Long radius, AngleMode mode) {
    const Rotation rotation{angle, mode};
    return {radius * rotation.cosine(), radius * rotation.sine()};
}

}  // namespace hp32::method
