#pragma once

#include "emulator/number/number.h"

namespace hp32 {

enum class Direction : std::int8_t { down = -1, up = 1 };

/// A counter ±ccccccc.fffii after ISG or DSE, and whether it has passed its limit fff.
struct Count {
    Number value{};
    bool finished = false;
};

/// The general case of `count`.
Count count_scaled(Number counter, Direction direction);

/// ISG when counting up, DSE when counting down.
inline Count count(Number counter, Direction direction) {
    const std::int64_t next = counter.word() + static_cast<int>(direction);
    if (!Number::fits_integer(next)) return count_scaled(counter, direction);
    return {Number::integer(next), direction == Direction::up ? next > 0 : next <= 0};
}

}  // namespace hp32
