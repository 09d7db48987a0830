#pragma once

#include <functional>

#include "emulator/instructions/solving.h"
#include "emulator/instructions/storage.h"

namespace hp32 {

inline Status do_nothing(Step& /*step*/) { return Status::ok; }

constexpr Status unless_skipped(bool holds) { return holds ? Status::ok : Status::skip; }

/// Outside DEC the tests see words, as the functions do.
template <class Relation>
[[gnu::noinline, gnu::cold]] bool holds_for_words(Number left, Number right) {
    return Relation{}(to_word(left).value, to_word(right).value);
}

template <class Relation>
inline Status compare_with_y(Step& step) {
    const Stack& stack = step.machine.stack;
    if (!step.in_decimal()) [[unlikely]] {
        return unless_skipped(holds_for_words<Relation>(stack.x, stack.y));
    }
    return unless_skipped(Relation{}(stack.x, stack.y));
}

template <class Relation>
inline Status compare_with_zero(Step& step) {
    const Number x = step.machine.stack.x;
    // Cutting an integer to a word keeps its sign.
    if (x.is_small_integer()) [[likely]] {
        return unless_skipped(Relation{}(x.word(), 0));
    }
    if (!step.in_decimal()) [[unlikely]] {
        return unless_skipped(holds_for_words<Relation>(x, Number{}));
    }
    return unless_skipped(Relation{}(x.coefficient(), 0));
}

inline Status test_flag(Step& step) {
    return unless_skipped(step.machine.modes.is_set(Flag{step.line.operand}));
}

/// Makes a handler of one that is told its label and that label's address.
template <Status (*handler)(Step&, Label, Address)>
inline Status on_label(Step& step) {
    const Label label =
        step.indirect ? as_label(indexed(step.machine, letter_count)) : as_label(step.line.operand);
    if (step.indirect && label == no_label) return Status::invalid_index;
    const Address address = step.indirect ? step.program.labels[label] : step.line.target;
    if (address == program_top) {
        [[unlikely]] return Status::nonexistent;
    }
    return handler(step, label, address);
}

inline Status go_to(Step& step, Label /*label*/, Address address) {
    if (step.keyed) end_run(step.machine, step.program);
    step.jump(address);
    return Status::ok;
}

inline Status call_label(Step& step, Label label, Address address) {
    if (step.keyed) {
        go_to(step, label, address);
        return Status::started;
    }
    ReturnStack& returns = step.machine.returns;
    if (returns.depth >= step.program.model.return_levels) {
        [[unlikely]] return Status::call_overflow;
    }
    returns.push(step.next_address());
    step.jump(address);
    return Status::ok;
}

/// `resume_search`, kept out of the lines that return.
[[gnu::noinline]] inline Status return_to_search(Machine& machine, const Program& program) {
    return resume_search(machine, program);
}

inline Status leave_routine(Step& step) {
    Machine& machine = step.machine;
    if (step.keyed) end_run(machine, step.program);
    if (machine.returns.depth == 0) [[unlikely]] {
        step.jump(program_top);
        return Status::finished;
    }
    const Address address = machine.returns.addresses[machine.returns.depth - 1];
    if (address == ReturnStack::to_search) [[unlikely]] {
        const Status status = return_to_search(machine, step.program);
        step.jump(machine.pc);
        return status;
    }
    --machine.returns.depth;
    step.jump(address);
    return Status::ok;
}

/// Running off the last line returns, but is no line and so is not counted.
inline Status leave_at_end(Step& step) {
    const Status status = leave_routine(step);
    if (line_was_done(status)) --step.machine.steps;
    return status;
}

inline Status choose_function(Step& step, Label label, Address /*address*/) {
    Machine& machine = step.machine;
    if (machine.search.active()) {
        if (!step.keyed) {
            return machine.search.solving() ? Status::solve_active : Status::integral_active;
        }
        end_run(machine, step.program);
        step.jump(machine.pc);
    }
    machine.function = label;
    return Status::ok;
}

}  // namespace hp32
