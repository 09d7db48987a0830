#pragma once

#include <cstdlib>

#include "emulator/instructions/spec.h"
#include "emulator/number/arithmetic.h"

namespace hp32 {

template <AngleMode mode>
inline Status set_angle(Step& step) {
    step.machine.modes.angle = mode;
    return Status::ok;
}

template <Base base>
inline Status set_base(Step& step) {
    step.machine.modes.base = base;
    return Status::ok;
}

template <Notation notation>
inline Status set_notation(Step& step) {
    Modes& modes = step.machine.modes;
    modes.display.notation = notation;
    modes.display.places = step.line.operand;
    modes.set(Flag::fractions, false);
    return Status::ok;
}

template <bool comma>
inline Status set_radix(Step& step) {
    step.machine.modes.display.comma_radix = comma;
    return Status::ok;
}

template <bool on>
inline Status set_flag(Step& step) {
    step.machine.modes.set(Flag{step.line.operand}, on);
    return Status::ok;
}

inline Status set_seed(Step& step) {
    step.machine.seed = seed_from(step.machine.stack.x, step.machine.seed);
    return Status::ok;
}

/// /c takes its limit off the stack, and keeps LASTx.
inline Status set_denominator(Step& step) {
    Modes& modes = step.machine.modes;
    Stack& stack = step.machine.stack;
    const std::int64_t limit = std::abs(truncated(stack.x));
    if (limit == 1) {
        stack.x = Number::integer(modes.denominator_limit);
        return Status::ok;
    }
    modes.denominator_limit =
        static_cast<std::uint16_t>(limit == 0 || limit > max_denominator ? max_denominator : limit);
    modes.set(Flag::fractions, true);
    stack.x = stack.y;
    stack.drop_y();
    return Status::ok;
}

inline Outcome round_as_shown(Number x, const Machine& machine) {
    const Modes& modes = machine.modes;
    return modes.is_set(Flag::fractions) ? round_to_fraction(x, modes.fraction_format())
                                         : round_to_display(x, modes.display);
}

}  // namespace hp32
