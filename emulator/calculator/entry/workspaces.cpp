#include "emulator/calculator/entry/workspaces.h"

#include <algorithm>

#include "emulator/calculator/entry/equation_editor.h"
#include "emulator/calculator/entry/program_editor.h"
#include "emulator/calculator/entry/running.h"
#include "emulator/instructions/link.h"
#include "emulator/instructions/lookup.h"
#include "emulator/instructions/memory_use.h"

namespace hp32 {

void begin_instruction(State& state, Op op) {
    if (takes_operand(op)) {
        state.overlay = OperandEntry{op};
    } else {
        carry_out(state, {.op = op});
    }
}

void carry_out(State& state, const Line& line) {
    if (state.edits_equations()) {
        use_in_equations(state, line);
    } else if (state.workspace == Workspace::program) {
        record_line(state, line);
    } else {
        execute_line(state, link_line(line, *state.program));
    }
}

NumberEntry number_in_progress(const State& state) {
    return state.number.value_or(
        NumberEntry{state.machine.modes.base, state.model().has_fractions()});
}

std::optional<NumberEntry> number_after(const State& state, const Command& command) {
    if (!state.number && !starts_number(command)) return std::nullopt;
    std::optional<NumberEntry> entry = number_in_progress(state);
    if (!entry->take(command)) entry.reset();
    return entry;
}

void toggle_fractions(State& state) {
    Modes& modes = state.machine.modes;
    modes.set(Flag::fractions, !modes.is_set(Flag::fractions));
}

void show_message(State& state, std::string text) {
    state.shown.push_back({.kind = Shown::Kind::message, .text = text});
    state.message = Message{.text = std::move(text)};
}

void show_error(State& state, Status error) {
    show_message(state, std::string{message_of(error)});
    state.message->error = error;
}

void move_pointer(State& state, Address address) {
    end_run(state.machine, *state.program);
    state.machine.pc = address;
}

Address neighbouring_line(const State& state, bool forwards) {
    const Address places = state.program->last_line() + 1;
    return (state.line_shown() + (forwards ? 1 : places - 1)) % places;
}

bool replace_program(State& state, Program edited, Address pointer) {
    Machine& machine = state.machine;
    const bool overfills =
        edited.size > state.program->size &&
        edited.size + variables_size(machine.variables, edited.model) > edited.model.memory;
    if (overfills || edited.lines.size() > edited.model.max_lines) {
        show_error(state, Status::memory_full);
        return false;
    }
    leave_program(machine, *state.program);
    machine.pc = pointer;
    state.program = std::make_shared<const Program>(std::move(edited));
    return true;
}

bool replace_lines(State& state, Program edited, Address first, Address pointer) {
    const std::int64_t growth = std::int64_t{edited.last_line()} - state.program->last_line();
    const ReturnStack returns =
        state.machine.search.active() ? ReturnStack{} : state.machine.returns;
    if (!replace_program(state, std::move(edited), pointer)) return false;
    for (const Address address : returns.pending()) {
        const std::int64_t moved = std::max<std::int64_t>(address + growth, first);
        state.machine.returns.push(address <= first ? address : static_cast<Address>(moved));
    }
    return true;
}

}  // namespace hp32
