#pragma once

#include <concepts>

#include "emulator/instructions/spec.h"
#include "emulator/number/complex.h"

namespace hp32 {

// The stack, LASTx and error rules, stated once for each shape of function.

/// Ends a line whose result has been kept, noting an overflow.
inline Status note_overflow(Machine& machine, MathError error) {
    if (error == MathError::none) {
        [[likely]] return Status::ok;
    }
    machine.modes.set(Flag::overflowed, true);
    machine.overflow_pending = true;
    return machine.modes.is_set(Flag::stop_on_overflow) ? Status::overflow : Status::ok;
}

/// The message for a function that gave no result.
inline Status failure(const Machine& machine, const Program& program, MathError error) {
    const bool lacks_data = error == MathError::statistics && !machine.variables.sums_in_use &&
                            program.model.family == Family::hp32s;
    return lacks_data ? Status::no_statistics : status_of(error);
}

/// Calls `f`, adding whichever part of the machine it asks for after its arguments.
template <auto f, class... Numbers>
auto call_function(Machine& machine, Numbers... arguments) {
    using F = decltype(f);
    if constexpr (std::invocable<F, Numbers...>) {
        return f(arguments...);
    } else if constexpr (std::invocable<F, Numbers..., AngleMode>) {
        return f(arguments..., machine.modes.angle);
    } else if constexpr (std::invocable<F, Numbers..., Sums>) {
        return f(arguments..., machine.variables.sums());
    } else {
        return f(arguments..., machine);
    }
}

/// Makes a word of `value`, and raises `error` to an overflow if it is too big for one.
inline void cut_to_word(Number& value, MathError& error) {
    const Outcome word = to_word(value);
    value = word.value;
    if (error == MathError::none) error = word.error;
}

template <auto f, class... Numbers>
[[gnu::noinline, gnu::cold]] auto call_on_words(Machine& machine, Numbers... arguments) {
    MathError too_big = MathError::none;
    (cut_to_word(arguments, too_big), ...);
    auto result = call_function<f>(machine, arguments...);
    if (result.error == MathError::none) result.error = too_big;
    if constexpr (std::same_as<decltype(result), PairOutcome>) {
        cut_to_word(result.x, result.error);
        cut_to_word(result.y, result.error);
    } else {
        cut_to_word(result.value, result.error);
    }
    return result;
}

/// As `call_function`, but outside DEC the arguments and the results are 36-bit integers.
template <auto f, class... Numbers>
inline auto call_in_base(Step& step, Numbers... arguments) {
    if (step.in_decimal()) {
        [[likely]] return call_function<f>(step.machine, arguments...);
    }
    return call_on_words<f>(step.machine, arguments...);
}

enum class Shape : std::uint8_t { pushes, replaces_x, keeps_y, drops_y };

/// Calls `call` with as many arguments as the shape takes.
template <Shape shape>
inline Outcome with_arguments(const auto& call, [[maybe_unused]] Number y,
                              [[maybe_unused]] Number x) {
    if constexpr (shape == Shape::pushes) {
        return call();
    } else if constexpr (shape == Shape::replaces_x) {
        return call(x);
    } else {
        return call(y, x);
    }
}

template <Shape shape, auto f>
inline Outcome shaped_value(Machine& machine, Number y, Number x) {
    return with_arguments<shape>([&](auto... taken) { return call_function<f>(machine, taken...); },
                                 y, x);
}

template <Shape shape, auto f>
inline Status apply_function(Step& step) {
    Stack& stack = step.machine.stack;
    const Outcome result = with_arguments<shape>(
        [&](auto... taken) { return call_in_base<f>(step, taken...); }, stack.y, stack.x);
    if (is_failure(result.error)) {
        [[unlikely]] return failure(step.machine, step.program, result.error);
    }
    if constexpr (shape == Shape::pushes) {
        stack.push(result.value);
    } else {
        stack.replace_x(result.value);
    }
    if constexpr (shape == Shape::drops_y) stack.drop_y();
    return note_overflow(step.machine, result.error);
}

template <Shape shape, auto f, int arity>
inline constexpr Behaviour shaped{apply_function<shape, f>, shaped_value<shape, f>, arity};

template <auto f>
inline constexpr Behaviour nullary = shaped<Shape::pushes, f, 0>;
template <auto f>
inline constexpr Behaviour unary = shaped<Shape::replaces_x, f, 1>;
template <auto f>
inline constexpr Behaviour binary = shaped<Shape::drops_y, f, 2>;
/// As `binary`, but Y stays.
template <auto f>
inline constexpr Behaviour percentage = shaped<Shape::keeps_y, f, 2>;

/// Replaces X and Y, and leaves Z and T.
inline Status keep_pair(Step& step, const PairOutcome& result) {
    if (is_failure(result.error)) return status_of(result.error);
    step.machine.stack.replace_x(result.x);
    step.machine.stack.y = result.y;
    return note_overflow(step.machine, result.error);
}

template <auto f>
inline Status coordinates(Step& step) {
    const Stack& stack = step.machine.stack;
    return keep_pair(step, call_in_base<f>(step, stack.y, stack.x));
}

template <auto f>
inline PairOutcome of_one_complex(Number x, Number y) {
    return f(Complex{x, y});
}

template <auto f>
inline PairOutcome of_two_complex(Number x, Number y, Number z, Number t) {
    return f(Complex{z, t}, Complex{x, y});
}

template <auto f>
inline Status complex_unary(Step& step) {
    const Stack& stack = step.machine.stack;
    return keep_pair(step, call_in_base<of_one_complex<f>>(step, stack.x, stack.y));
}

template <auto f>
inline Status complex_binary(Step& step) {
    const Stack& stack = step.machine.stack;
    return keep_pair(step,
                     call_in_base<of_two_complex<f>>(step, stack.x, stack.y, stack.z, stack.t));
}

}  // namespace hp32
