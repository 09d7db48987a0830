#pragma once

#include <cstdint>

#include "emulator/number/base.h"
#include "emulator/number/format.h"
#include "emulator/number/fraction.h"
#include "emulator/number/trigonometry.h"

namespace hp32 {

/// The flags that have a meaning to the calculator.
enum class Flag : std::uint8_t {
    stop_on_overflow = 5,
    overflowed = 6,
    fractions = 7,
    factor_denominators = 8,
    fixed_denominator = 9,
    show_equations = 10,
    prompt_equations = 11,
};

/// The settings that CLEAR ALL keeps.
struct Modes {
    AngleMode angle = AngleMode::degrees;
    Base base = Base::decimal;
    DisplayFormat display{};
    std::uint16_t denominator_limit = max_denominator;
    std::uint16_t flags = 0;

    [[nodiscard]] bool is_set(Flag flag) const { return (flags & mask(flag)) != 0; }
    void set(Flag flag, bool on) {
        flags = static_cast<std::uint16_t>(on ? flags | mask(flag) : flags & ~mask(flag));
    }

    [[nodiscard]] FractionFormat fraction_format() const {
        if (!is_set(Flag::factor_denominators)) return {denominator_limit, Denominators::best};
        return {denominator_limit,
                is_set(Flag::fixed_denominator) ? Denominators::fixed : Denominators::factors};
    }

    friend bool operator==(const Modes&, const Modes&) = default;

  private:
    static constexpr unsigned mask(Flag flag) { return 1U << static_cast<unsigned>(flag); }
};

}  // namespace hp32
