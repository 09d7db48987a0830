#pragma once

#include <utility>

#include "emulator/instructions/shapes.h"
#include "emulator/number/arithmetic.h"

namespace hp32 {

inline Status push_number(Step& step) {
    step.machine.stack.push(step.line.number);
    return Status::ok;
}

inline Status enter(Step& step) {
    step.machine.stack.lift();
    return Status::ok;
}

inline Status clear_x(Step& step) {
    step.machine.stack.x = {};
    return Status::ok;
}

inline Status swap_x_y(Step& step) {
    std::swap(step.machine.stack.x, step.machine.stack.y);
    return Status::ok;
}

inline Status roll_down(Step& step) {
    Stack& stack = step.machine.stack;
    const Number old_x = std::exchange(stack.x, stack.y);
    stack.drop_y();
    stack.t = old_x;
    return Status::ok;
}

inline Status roll_up(Step& step) {
    Stack& stack = step.machine.stack;
    const Number old_t = stack.t;
    stack.lift();
    stack.x = old_t;
    return Status::ok;
}

/// Unlike other functions of X, it leaves LASTx alone.
inline Status change_sign(Step& step) {
    const Outcome result = call_in_base<negate>(step, step.machine.stack.x);
    step.machine.stack.x = result.value;
    return note_overflow(step.machine, result.error);
}

/// Like RCL, it keeps a fraction outside DEC.
inline Status recall_last_x(Step& step) {
    step.machine.stack.push(step.machine.stack.last_x);
    return Status::ok;
}

inline Outcome pi_value() { return {pi}; }
inline Outcome random_value(Machine& machine) { return {next_random(machine.seed)}; }

template <Number Sums::*sum>
inline Outcome sum_value(const Sums& sums) {
    return {sums.*sum};
}

}  // namespace hp32
