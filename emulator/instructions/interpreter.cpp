#include "emulator/instructions/interpreter.h"

#include <algorithm>
#include <array>
#include <utility>

#include "emulator/instructions/counting.h"
#include "emulator/instructions/link.h"
#include "emulator/instructions/lookup.h"
#include "emulator/instructions/solving.h"
#include "emulator/instructions/table.h"

namespace hp32 {

namespace {

/// Runs a row's handler and applies its stack-lift rule. Keys and programs both come through here.
[[gnu::always_inline]] inline Status execute(Handler handler, Lift lift, Step& step) {
    const Status status = handler(step);
    if (lift != Lift::neutral && line_was_done(status)) {
        step.machine.stack.lift_enabled = lift == Lift::enables;
    }
    return status;
}

// Each row becomes a routine that ends by jumping to the next line's routine. A compiler need not
// turn that call into a jump, so a chain is kept short enough for any stack.
constexpr Steps longest_chain = 512;

using Routine = Status (*)(Machine&, const Program&, const Instruction*, Steps);

constexpr std::size_t row_count = instruction_set.size();
/// Each row as it is and with (i), and then both again for a program that counts.
constexpr std::size_t counting_offset = 2 * row_count;
extern const std::array<Routine, 2 * counting_offset> routines;

/// `run` has counted the whole chain in advance, so the lines `left` are taken off again.
[[gnu::noinline]] Status end_chain(Machine& machine, const Program& program,
                                   const Instruction* next, Steps left, Status status) {
    machine.pc = static_cast<Address>(next - program.ready.instructions.data());
    machine.steps -= left;
    if (program.ready.tally.is_on()) --program.ready.tally.differences[machine.pc];
    return status;
}

template <std::size_t row, bool indirect, bool counts = false>
[[gnu::flatten]] Status routine(Machine& machine, const Program& program, const Instruction* line,
                                Steps left) {
    constexpr Spec row_spec = instruction_set[row];
    Status status{};
    const Instruction* next = nullptr;
    {
        Step step{.machine = machine,
                  .program = program,
                  .line = *line,
                  .next = line + 1,
                  .indirect = indirect};
        if constexpr (counts) {
            status = execute_counted<Op{row}>(
                step, [&] { return execute(row_spec.action.handler, row_spec.lift, step); });
        } else {
            status = execute(row_spec.action.handler, row_spec.lift, step);
        }
        next = step.next;
    }
    if (status == Status::skip) {
        ++next;
    } else if (status != Status::ok) [[unlikely]] {
        return line_was_done(status) ? end_chain(machine, program, next, left - 1, status)
                                     : end_chain(machine, program, line, left, status);
    }
    if (--left == 0) {
        [[unlikely]] return end_chain(machine, program, next, 0, Status::ok);
    }
    return routines[next->routine](machine, program, next, left);
}

constexpr bool may_be_indirect(const Spec& row) {
    return row.operand == OperandKind::variable || row.operand == OperandKind::label;
}

template <std::size_t... rows>
constexpr std::array<Routine, 2 * counting_offset> make_routines(
    std::index_sequence<rows...> /*rows*/) {
    return {routine<rows, false>..., routine<rows, may_be_indirect(instruction_set[rows])>...,
            routine<rows, false, needs_counting(Op{rows})>...,
            routine<rows, may_be_indirect(instruction_set[rows]), needs_counting(Op{rows})>...};
}

constexpr std::array<Routine, 2 * counting_offset> routines =
    make_routines(std::make_index_sequence<row_count>{});

}  // namespace

Status run(Machine& machine, const Program& program, Steps budget) {
    const Instruction* const code = code_of(program).instructions.data();
    machine.pc = next_line(machine);
    const Steps start = machine.steps;
    Tally& tally = program.ready.tally;
    if (tally.is_on()) note_memory(machine, program);
    for (;;) {
        const Instruction* line = code + machine.pc;
        const Steps left = budget - (machine.steps - start);
        if (left == 0 && line->op != op("end")) return Status::ok;
        if (tally.is_on()) ++tally.differences[machine.pc];
        const Steps chain = std::clamp<Steps>(left, 1, longest_chain);
        machine.steps += chain;
        const Status status = routines[line->routine](machine, program, line, chain);
        if (status == Status::ok) continue;
        const Status halt = recover_search(machine, program, status);
        if (halt != Status::ok) return halt;
    }
}

Status execute_keyed(Machine& machine, const Program& program, const Instruction& line) {
    Step step{machine, program,
              line,    &code_of(program).instructions[machine.pc],
              true,    line.operand == indirect_operand};
    const Status status = execute(spec(line.op).action.handler, spec(line.op).lift, step);
    if (line_was_done(status)) machine.pc = step.next_address();
    return status;
}

void choose_routines(std::span<Instruction> code) {
    for (Instruction& line : code) {
        const std::size_t offset = line.operand == indirect_operand ? row_count : 0;
        line.routine = static_cast<std::uint16_t>(static_cast<std::size_t>(line.op) + offset);
    }
}

Program counting_copy(const Program& program) {
    code_of(program);
    Program copy = program;
    std::vector<Instruction>& code = copy.ready.instructions;
    choose_routines(code);
    for (Instruction& line : code) line.routine += counting_offset;
    copy.ready.tally = {.differences = std::vector<std::int64_t>(code.size() + 1)};
    return copy;
}

}  // namespace hp32
