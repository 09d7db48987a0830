#include "emulator/calculator/display/show.h"

#include <fmt/format.h>
#include "emulator/calculator/display/display.h"
#include "emulator/instructions/checksum.h"
#include "emulator/instructions/memory_use.h"
#include "emulator/instructions/table.h"
#include "emulator/listing/listing.h"

namespace hp32 {

namespace {

/// The codes of some lines are not known for certain, and a guess would mislead.
std::string checksum_display(const State& state, std::span<const Line> lines, HalfBytes size) {
    const std::string digits = checksum_text(lines, state.model()).value_or("????");
    return state.model().family == Family::hp32s
               ? "CHKSUM=" + digits
               : fmt::format("CK={} {}", digits, length_text(size, state.model()));
}

std::string show_line(const State& state, const Line& line) {
    if (is_number(line)) return mantissa_digits(line.number);
    return is_equation(line) ? checksum_display(state, {&line, 1}, line_size(line, state.model()))
                             : "";
}

std::string show_routine(const State& state, Label label) {
    const Program& program = *state.program;
    return checksum_display(state, program.lines_of(label), label_size(program, label));
}

}  // namespace

std::string show_text(const State& state) {
    const Machine& machine = state.machine;
    const Program& program = *state.program;
    if (const auto* catalogue = std::get_if<ProgramCatalogue>(&state.overlay)) {
        return show_routine(state, catalogue->shown);
    }
    if (const auto* catalogue = std::get_if<VariableCatalogue>(&state.overlay)) {
        return mantissa_digits(machine.variables[catalogue->shown]);
    }
    if (state.draft) return "";
    if (state.workspace == Workspace::program) {
        const Address at = state.line_shown();
        return at == program_top ? "" : show_line(state, program.line(at));
    }
    if (state.workspace == Workspace::equations) {
        if (state.equation == 0) return "";
        const Line line{.op = op("equation"), .equation = program.equations[state.equation - 1]};
        return checksum_display(state, {&line, 1}, equation_size(line.equation, state.model()));
    }
    const bool views_variable = machine.view.kind == View::Kind::variable;
    return mantissa_digits(views_variable ? machine.variables[machine.view.variable]
                                          : machine.stack.x);
}

}  // namespace hp32
