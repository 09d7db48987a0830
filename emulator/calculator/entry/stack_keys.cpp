#include "emulator/calculator/entry/stack_keys.h"

#include "emulator/calculator/entry/running.h"
#include "emulator/calculator/entry/workspaces.h"
#include "emulator/instructions/table.h"

namespace hp32 {

namespace {

void clear_x_register(State& state) {
    state.number.reset();
    carry_out(state, {.op = op("CLx")});
}

/// X follows the digits as they are keyed, so ending a number takes no work.
bool key_into_x(State& state, const Command& command) {
    const std::optional<NumberEntry> entry = number_after(state, command);
    if (!entry) return false;
    const bool is_new = !state.number;
    if (entry->empty()) {
        if (!is_new) clear_x_register(state);
        return true;
    }
    Stack& stack = state.machine.stack;
    if (is_new) stack.push({});
    stack.x = entry->value();
    stack.lift_enabled = true;
    state.number = entry;
    return true;
}

/// The keys that mean something else while a VIEW or a message is up.
bool act_on_view(State& state, const Command& command, View view) {
    if (command == Control::cancel && state.prompting()) abandon_prompt(state);
    if (is_dismissal(command)) return true;
    if (view.kind != View::Kind::variable || command != op("ENTER")) return false;
    Stack& stack = state.machine.stack;
    stack.push(state.machine.variables[view.variable]);
    stack.lift_enabled = true;
    return true;
}

/// True at PRGM TOP, which is also where a halt on the last line leaves a run that owes no return.
bool is_at_top(const State& state) {
    const Machine& machine = state.machine;
    const bool is_past_end =
        machine.pc > state.program->last_line() && !state.program->is_listed_equation(machine.pc);
    return machine.pc == program_top || (is_past_end && machine.returns.depth == 0);
}

void run_from_pointer(State& state) {
    if (is_at_top(state)) {
        if (state.program->lines.empty()) return;
        state.machine.pc = program_top;
    }
    start_run(state);
}

/// ▼ executes the line at the pointer, and PRGM TOP is no line.
void step_down(State& state) {
    if (!is_at_top(state)) return single_step(state);
    state.machine.pc = neighbouring_line(state, true);
}

void step_up(State& state) {
    if (state.prompting()) return;
    abandon_prompt(state);
    state.machine.pc = neighbouring_line(state, false);
    state.machine.stack.lift_enabled = true;
}

void handle_stack_control(State& state, Control control, bool was_typing) {
    switch (control) {
        case Control::cancel:
            return state.prompting() && !was_typing ? abandon_prompt(state)
                                                    : clear_x_register(state);
        case Control::backspace: return clear_x_register(state);
        case Control::run_stop: return run_from_pointer(state);
        case Control::down: return step_down(state);
        case Control::up: return step_up(state);
        case Control::program:
            abandon_prompt(state);
            state.workspace = Workspace::program;
            return;
        case Control::equations:
            end_run(state.machine, *state.program);
            state.workspace = Workspace::equations;
            return;
        case Control::fraction_display: return toggle_fractions(state);
        default: return;
    }
}

}  // namespace

void handle_stack_key(State& state, const Command& command, View view) {
    if (view.kind != View::Kind::none && act_on_view(state, command, view)) return;
    if (key_into_x(state, command)) return;
    const bool was_typing = state.number.has_value();
    state.number.reset();
    if (const auto* function = std::get_if<Op>(&command)) begin_instruction(state, *function);
    if (const auto* control = std::get_if<Control>(&command)) {
        handle_stack_control(state, *control, was_typing);
    }
}

}  // namespace hp32
