#include "emulator/instructions/interpreter.h"

#include <algorithm>
#include <limits>

#include "emulator/instructions/counting.h"
#include "emulator/instructions/groups.h"
#include "emulator/instructions/link.h"
#include "emulator/instructions/lookup.h"
#include "emulator/instructions/solving.h"
#include "emulator/instructions/table.h"

namespace hp32 {

namespace {

/// Runs a row's handler and applies its stack-lift rule. Keys and programs both come through here.
template <bool counts>
HP32_FLATTEN inline Status execute(Op row, Lift lift, Step& step, const auto& handler) {
    if constexpr (counts) {
        return execute_counted(
            row, step, [&]() HP32_FLATTEN { return execute<false>(row, lift, step, handler); });
    } else {
        const Status status = handler(step);
        if (lift != Lift::neutral && line_was_done(status)) [[likely]] {
            step.machine.stack.lift_enabled = lift == Lift::enables;
        }
        return status;
    }
}

/// Runs the line at the pointer, whatever its row, and moves the pointer if the line was done.
template <bool counts>
HP32_FLATTEN inline Status run_line(Machine& machine, const Program& program,
                                    const Instruction& line) {
    const Address at = machine.pc;
    const Spec& row = instruction_set[static_cast<std::size_t>(line.op)];
    Step step{machine, program, line, &line + 1, at + 1, false, line.operand == indirect_operand};
    const Status status = execute<counts>(line.op, row.lift, step, row.action.handler);
    if (!line_was_done(status)) [[unlikely]] {
        machine.pc = at;
        return status;
    }
    machine.pc = step.destination + (status == Status::skip ? 1 : 0);
    return status == Status::skip ? Status::ok : status;
}

/// The most lines that a group runs: one that jumps also runs the LBL that it lands on.
constexpr Steps most_lines_at_once = longest_group + 1;

/// A counting program does without the longer groups, which would nearly double its code.
constexpr std::size_t longest_counted_group = 2;

/// A run in DEC, group by group. Its members stay in the processor's registers.
template <bool counts>
struct GroupRun {
    Machine& machine;
    const Program& program;
    const Instruction* code;
    const Instruction* line;
    /// Another group may start as long as this is not negative.
    std::int32_t spare_lines;
    Status halt = Status::ok;

    [[nodiscard]] Address address() const { return static_cast<Address>(line - code); }

    /// Runs one line. False if the next line of its group is not to run.
    template <Op row, bool indirect>
    HP32_FLATTEN bool run_part() {
        constexpr const Spec& row_spec = instruction_set[static_cast<std::size_t>(row)];
        constexpr Handler handler = row_spec.action.handler;
        Step step{machine, program, *line, line + 1, address() + 1, false, indirect, true};
        constexpr bool is_counted = counts && needs_counting(row);
        const Status status = execute<is_counted>(
            row, row_spec.lift, step, [](Step& same) HP32_FLATTEN { return handler(same); });
        if (line_was_done(status)) [[likely]] {
            line = jumps(row_spec.flow) ? code + step.destination : line + 1;
            --spare_lines;
        }
        if (status == Status::ok) return true;
        if (status == Status::skip) {
            ++line;
        } else [[unlikely]] {
            halt = status;
        }
        return false;
    }

    template <std::size_t number>
    HP32_FLATTEN bool run_parts() {
        constexpr Group group = groups[number];
        if constexpr (group.before != no_group) {
            if (!run_parts<group.before>()) return false;
        }
        if (!run_part<group.last.op, group.last.indirect>()) return false;
        if constexpr (group.last.op == op("GTO") || group.last.op == op("XEQ")) {
            return run_part<op("LBL"), false>();
        }
        return true;
    }

    /// False if no other group may follow.
    template <std::size_t number>
    HP32_FLATTEN bool run_group() {
        if constexpr (number == no_group) {
            machine.pc = address();
            halt = run_line<counts>(machine, program, *line);
            line = code + machine.pc;
            if (line_was_done(halt)) --spare_lines;
            if (machine.modes.base != Base::decimal) return false;
        } else if constexpr (number < groups.size() &&
                             (!counts || groups[number].length <= longest_counted_group)) {
            run_parts<number>();
        } else {
            __builtin_unreachable();
        }
        return halt == Status::ok && spare_lines >= 0;
    }
};

// Only a macro can write a case for each entry of a table. Unlike calls through pointers, a switch
// keeps the whole run in one function, and is fast in WebAssembly too.
// clang-format off
#define HP32_CASE(n) case (n): if (run.template run_group<(n)>()) [[likely]] continue; break;
#define HP32_4_CASES(n) HP32_CASE(n) HP32_CASE((n) + 1) HP32_CASE((n) + 2) HP32_CASE((n) + 3)
#define HP32_16_CASES(n) HP32_4_CASES(n) HP32_4_CASES((n) + 4) HP32_4_CASES((n) + 8) HP32_4_CASES((n) + 12)
#define HP32_64_CASES(n) HP32_16_CASES(n) HP32_16_CASES((n) + 16) HP32_16_CASES((n) + 32) HP32_16_CASES((n) + 48)
// clang-format on
static_assert(GroupList::capacity == 256);

/// Runs groups for as long as any of them would fit in `budget`, and the base stays DEC.
template <bool counts>
// NOLINTNEXTLINE(readability-function-size): the macros write the cases.
[[gnu::noinline]] HP32_FLATTEN Status run_groups(Machine& machine, const Program& program,
                                                 Steps budget) {
    const Instruction* const code = program.ready.instructions.data();
    const auto spare_lines = static_cast<std::int32_t>(
        std::min<Steps>(budget - most_lines_at_once, std::numeric_limits<std::int32_t>::max() / 2));
    GroupRun<counts> run{machine, program, code, code + machine.pc, spare_lines};
    for (;;) {
        switch (unsigned{run.line->group}) {
            // clang-format off
            HP32_64_CASES(0) HP32_64_CASES(64) HP32_64_CASES(128) HP32_64_CASES(192)
            default: __builtin_unreachable();
            // clang-format on
        }
        break;
    }
    machine.pc = run.address();
    machine.steps += static_cast<Steps>(spare_lines - run.spare_lines);
    return run.halt;
}

#undef HP32_CASE
#undef HP32_4_CASES
#undef HP32_16_CASES
#undef HP32_64_CASES

template <bool counts>
Status run_lines(Machine& machine, const Program& program, Steps budget) {
    const Instruction* const code = program.ready.instructions.data();
    const Steps end = machine.steps + budget;
    for (Steps left = budget; left != 0 || code[machine.pc].op == op("end");
         left = end - machine.steps) {
        if constexpr (counts) ++program.ready.tally.differences[machine.pc];
        Status status{};
        if (left < most_lines_at_once || machine.modes.base != Base::decimal) [[likely]] {
            status = run_line<counts>(machine, program, code[machine.pc]);
            if (line_was_done(status)) ++machine.steps;
        } else {
            status = run_groups<counts>(machine, program, left);
        }
        if constexpr (counts) --program.ready.tally.differences[machine.pc];
        if (status == Status::ok) [[likely]] {
            continue;
        }
        if (const Status halt = recover_search(machine, program, status); halt != Status::ok) {
            return halt;
        }
    }
    return Status::ok;
}

}  // namespace

Status run(Machine& machine, const Program& program, Steps budget) {
    const bool counts = code_of(program).tally.is_on();
    machine.pc = next_line(machine);
    if (!counts) [[likely]] {
        return run_lines<false>(machine, program, budget);
    }
    note_memory(machine, program);
    return run_lines<true>(machine, program, budget);
}

Status execute_keyed(Machine& machine, const Program& program, const Instruction& line) {
    const Spec& row = spec(line.op);
    // No other key looks at the lines, so no other pays for making an edited program ready.
    if (row.flow == Flow::solve) code_of(program);
    Step step{machine, program, line, nullptr, machine.pc, true, line.operand == indirect_operand};
    const Status status = execute<false>(line.op, row.lift, step, row.action.handler);
    if (line_was_done(status)) machine.pc = step.destination;
    return status;
}

Program counting_copy(const Program& program) {
    const std::size_t lines = code_of(program).instructions.size();
    Program copy = program;
    choose_groups(copy.ready.instructions, longest_counted_group);
    copy.ready.tally = {.differences = std::vector<std::int64_t>(lines + 1)};
    return copy;
}

}  // namespace hp32
