#include "emulator/calculator/entry/stack_keys.h"

#include "emulator/calculator/entry/actions.h"
#include "emulator/calculator/entry/running.h"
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
    if (is_dismissal(command)) return true;
    if (view.kind != View::Kind::variable || command != Command{op("ENTER")}) return false;
    Stack& stack = state.machine.stack;
    stack.push(state.machine.variables[view.variable]);
    stack.lift_enabled = true;
    return true;
}

void handle_stack_control(State& state, Control control, bool was_typing) {
    Modes& modes = state.machine.modes;
    switch (control) {
        case Control::cancel:
            return state.prompting() && !was_typing ? abandon_prompt(state)
                                                    : clear_x_register(state);
        case Control::backspace: return clear_x_register(state);
        case Control::run_stop: return start_run(state);
        case Control::down: return single_step(state);
        case Control::up:
            abandon_prompt(state);
            state.machine.pc = neighbouring_line(state, false);
            return;
        case Control::program:
            abandon_prompt(state);
            state.workspace = Workspace::program;
            return;
        case Control::equations: state.workspace = Workspace::equations; return;
        case Control::fraction_display:
            return modes.set(Flag::fractions, !modes.is_set(Flag::fractions));
        default: return;
    }
}

}  // namespace

void handle_stack_key(State& state, const Command& command, View view) {
    if (view.kind != View::Kind::none && act_on_view(state, command, view)) return;
    if (key_into_x(state, command)) return;
    const bool was_typing = std::exchange(state.number, std::nullopt).has_value();
    if (const auto* function = std::get_if<Op>(&command)) begin_instruction(state, *function);
    if (const auto* control = std::get_if<Control>(&command)) {
        handle_stack_control(state, *control, was_typing);
    }
}

}  // namespace hp32
