#pragma once

#include <algorithm>
#include <cstdlib>
#include <utility>

#include "emulator/instructions/memory_use.h"
#include "emulator/instructions/shapes.h"
#include "emulator/number/arithmetic.h"
#include "emulator/number/loop_counter.h"

namespace hp32 {

/// The number that (i) stands for, or `no_register` unless it is from 1 to `last`.
inline Register indexed(const Machine& machine, int last) {
    const Number index = machine.variables[index_register];
    const std::int64_t number =
        std::abs(index.is_small_integer() ? index.word() : truncated(index));
    return number <= last ? static_cast<Register>(number) : no_register;
}

/// The register that a variable operand names, or `no_register` for a bad (i).
inline Register resolve(Operand operand, const Machine& machine, const Program& program) {
    return operand == indirect_operand ? indexed(machine, program.model.last_indirect)
                                       : as_register(operand);
}

/// `has_room_for`, kept out of the lines that store.
[[gnu::noinline, gnu::pure]] inline bool may_fill(Register target, const Machine& machine,
                                                  const Program& program) {
    return has_room_for(target, machine, program);
}

/// Sets a register, unless it held zero and there is no room for a value.
[[nodiscard]] inline bool assign(Machine& machine, const Program& program, Register target,
                                 Number value) {
    Number& variable = machine.variables[target];
    if (variable.is_zero() && !value.is_zero() && !may_fill(target, machine, program))
        [[unlikely]] {
        return false;
    }
    variable = value;
    return true;
}

/// Makes a handler of one that is told its register.
template <Status (*handler)(Step&, Register)>
inline Status on_variable(Step& step) {
    if (!step.indirect) return handler(step, as_register(step.line.operand));
    const Register target = indexed(step.machine, step.program.model.last_indirect);
    return target == no_register ? Status::invalid_index : handler(step, target);
}

inline Status store(Step& step, Register target) {
    return assign(step.machine, step.program, target, step.machine.stack.x) ? Status::ok
                                                                            : Status::memory_full;
}

inline Status recall(Step& step, Register source) {
    step.machine.stack.push(step.machine.variables[source]);
    return Status::ok;
}

inline Status exchange(Step& step, Register target) {
    const Number old_value = step.machine.variables[target];
    const Status status = store(step, target);
    if (status == Status::ok) step.machine.stack.x = old_value;
    return status;
}

template <auto f>
inline Status store_with(Step& step, Register target) {
    Machine& machine = step.machine;
    const Outcome result = call_in_base<f>(step, machine.variables[target], machine.stack.x);
    if (is_failure(result.error)) {
        [[unlikely]] return status_of(result.error);
    }
    if (!assign(machine, step.program, target, result.value)) return Status::memory_full;
    return note_overflow(machine, result.error);
}

template <auto f>
inline Status recall_with(Step& step, Register source) {
    Machine& machine = step.machine;
    const Outcome result = call_in_base<f>(step, machine.stack.x, machine.variables[source]);
    if (is_failure(result.error)) {
        [[unlikely]] return status_of(result.error);
    }
    machine.stack.replace_x(result.value);
    return note_overflow(machine, result.error);
}

template <Direction direction>
inline Status count_and_skip(Step& step, Register target) {
    const Count counted = count(step.machine.variables[target], direction);
    if (!assign(step.machine, step.program, target, counted.value)) return Status::memory_full;
    return counted.finished ? Status::skip : Status::ok;
}

inline Status clear_variables(Step& step) {
    std::fill_n(step.machine.variables.values.begin(), first_sum, Number{});
    return Status::ok;
}

inline Status clear_sums(Step& step) {
    step.machine.variables.set_sums({});
    step.machine.variables.sums_in_use = false;
    return Status::ok;
}

/// Σ+ and Σ-.
template <auto change>
inline Status accumulate(Step& step) {
    Machine& machine = step.machine;
    Variables& variables = machine.variables;
    Sums sums = variables.sums();
    Number x = machine.stack.x;
    Number y = machine.stack.y;
    MathError error = MathError::none;
    if (!step.in_decimal()) [[unlikely]] {
        cut_to_word(x, error);
        cut_to_word(y, error);
    }
    if (change(sums, y, x) == MathError::overflow) error = MathError::overflow;
    if (!memory_is_ample(step.program) && !has_room_for(sums, machine, step.program)) {
        return Status::memory_full;
    }
    variables.set_sums(sums);
    variables.sums_in_use = true;
    machine.stack.replace_x(sums.n);
    return note_overflow(machine, error);
}

}  // namespace hp32
