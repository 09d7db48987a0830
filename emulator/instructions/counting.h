#pragma once

#include <algorithm>

#include "emulator/instructions/storage.h"
#include "emulator/instructions/table.h"

// What a counting program does beside its lines. Most lines need nothing, and run as they always
// do.

namespace hp32 {

/// Looks at the memory that is in use, and keeps it if it is the most so far.
[[gnu::noinline]] void note_memory(const Machine& machine, const Program& program);

constexpr bool changes_sums(Op row) { return row == op("Σ+") || row == op("Σ-"); }

/// True for a row that may jump or take memory.
constexpr bool needs_counting(Op row) {
    const Spec& row_spec = instruction_set.at(static_cast<std::size_t>(row));
    return (row_spec.flow != Flow::next && row_spec.flow != Flow::label) || row_spec.stores ||
           changes_sums(row) || row == op("equation");
}

/// Calls `execute`, which carries out `step`, and adds what it did to the program's tally.
HP32_FLATTEN inline Status execute_counted(Op row, Step& step, const auto& execute) {
    const Spec& row_spec = instruction_set[static_cast<std::size_t>(row)];
    const bool starts_search = row_spec.flow == Flow::solve || row_spec.flow == Flow::integrate;
    const Machine& machine = step.machine;
    Tally& tally = step.program.ready.tally;
    const Address following = step.destination;
    const bool ends_evaluation =
        row_spec.flow == Flow::leave && machine.search.active() &&
        machine.returns.addresses[machine.returns.depth - 1] == ReturnStack::to_search;
    const bool was_asking = row == op("equation") && machine.prompt.target != no_register;
    const Register target = !row_spec.stores ? no_register
                            : step.indirect  ? resolve(indirect_operand, machine, step.program)
                                             : as_register(step.line.operand);
    const bool was_empty = machine.variables[target].is_zero();

    const Status status = execute();
    if (!line_was_done(status)) return status;

    if (const Address next = step.destination + (status == Status::skip ? 1 : 0);
        next != following) {
        --tally.differences[following];
        ++tally.differences[next];
    }
    if (row_spec.flow == Flow::call || starts_search) {
        tally.deepest = std::max(tally.deepest, machine.returns.depth);
    }
    if (row_spec.stores && target != index_register &&
        was_empty != machine.variables[target].is_zero()) {
        tally.headroom += was_empty ? -1 : 1;
        if (tally.headroom < 0 || target >= first_sum) note_memory(machine, step.program);
    }
    if (ends_evaluation) ++tally.evaluations;
    // An equation may have prompted for its variables.
    if (ends_evaluation || starts_search || changes_sums(row) || was_asking) {
        note_memory(machine, step.program);
    }
    return status;
}

}  // namespace hp32
