#include "emulator/calculator/entry/program_editor.h"

#include "emulator/calculator/entry/comments.h"
#include "emulator/calculator/entry/workspaces.h"
#include "emulator/instructions/link.h"
#include "emulator/instructions/table.h"
#include "emulator/listing/listing.h"

namespace hp32 {

namespace {

void delete_shown_line(State& state) {
    state.number.reset();
    if (const Address at = state.line_shown(); at != program_top) delete_line(state, at);
}

/// The line follows the digits as they are keyed, as X does outside program entry.
bool key_into_line(State& state, const Command& command) {
    const std::optional<NumberEntry> entry = number_after(state, command);
    if (!entry) return false;
    const bool is_new = !state.number;
    if (entry->empty()) {
        if (!is_new) delete_shown_line(state);
        return true;
    }
    const Line line{.op = op("number"), .number = entry->value()};
    if (is_new ? record_line(state, line) : rewrite_line(state, line)) state.number = entry;
    return true;
}

void edit_or_delete(State& state) {
    const Address at = state.line_shown();
    if (at != program_top && is_equation(state.program->line(at))) {
        state.draft = EquationDraft{.text = state.program->line(at).equation, .replaces = true};
    } else {
        delete_shown_line(state);
    }
}

void handle_program_control(State& state, Control control) {
    switch (control) {
        case Control::cancel:
        case Control::program: state.workspace = Workspace::stack; return;
        case Control::backspace: return edit_or_delete(state);
        case Control::run_stop: record_line(state, {.op = op("STOP")}); return;
        case Control::down:
        case Control::up:
            state.machine.pc = neighbouring_line(state, control == Control::down);
            return;
        case Control::equations: state.draft = EquationDraft{}; return;
        case Control::fraction_display: return toggle_fractions(state);
        default: return;
    }
}

}  // namespace

void handle_program_key(State& state, const Command& command) {
    if (key_into_line(state, command)) return;
    state.number.reset();
    if (const auto* function = std::get_if<Op>(&command)) begin_instruction(state, *function);
    if (const auto* control = std::get_if<Control>(&command)) {
        handle_program_control(state, *control);
    }
}

bool record_line(State& state, const Line& line) {
    if (line.op == op("LBL") && state.program->labels[line.operand] != program_top) {
        show_error(state, Status::duplicate_label);
        return false;
    }
    const Address at = state.line_shown() + 1;
    return replace_lines(state, with_line_added(*state.program, at, line), at, at);
}

bool rewrite_line(State& state, Line line) {
    const Address at = state.line_shown();
    line.comment = state.program->line(at).comment;
    line.heading = state.program->line(at).heading;
    return replace_lines(state, with_lines(*state.program, at, at + 1, {&line, 1}), at, at);
}

void delete_line(State& state, Address at) {
    replace_lines(state, with_line_deleted(*state.program, at), at, at - 1);
}

void delete_routine(State& state, Label label) {
    const Program& program = *state.program;
    const Address first = program.labels[label];
    replace_lines(state, with_lines(program, first, program.end_of(label), {}), first, first - 1);
}

}  // namespace hp32
