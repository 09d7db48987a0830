#include "emulator/calculator/dispatch.h"

#include "emulator/calculator/display/display.h"
#include "emulator/calculator/display/show.h"
#include "emulator/calculator/entry/actions.h"
#include "emulator/calculator/entry/catalogues.h"
#include "emulator/calculator/entry/equation_editor.h"
#include "emulator/calculator/entry/operand_entry.h"
#include "emulator/calculator/entry/program_editor.h"
#include "emulator/calculator/entry/running.h"
#include "emulator/calculator/entry/stack_keys.h"
#include "emulator/instructions/link.h"
#include "emulator/instructions/lookup.h"
#include "emulator/instructions/table.h"

namespace hp32 {

namespace {

void clear_all(State& state) {
    replace_program(state, link({}, {}, state.model()), program_top);
    Machine& machine = state.machine;
    machine.stack = {};
    machine.variables = {};
    machine.function = no_label;
    state.equation = 0;
}

void confirm(State& state, MenuId question) {
    if (question == MenuId::confirm_clear_all) clear_all(state);
    if (question == MenuId::confirm_clear_programs) {
        replace_program(state, link({}, state.program->equations.to_vector(), state.model()),
                        program_top);
    }
    if (question == MenuId::confirm_clear_equation) delete_equation(state);
}

/// Each of these gives true if the overlay has used the key up. The overlay is already closed.
bool offer(State& /*state*/, std::monostate /*none*/, Command& /*command*/) { return false; }

bool offer(State& state, MenuId menu, Command& command) {
    if (command == Control::yes) confirm(state, menu);
    if (command == Control::variable_catalogue && menu == MenuId::memory) {
        open_variable_catalogue(state);
    }
    if (command == Control::program_catalogue && menu == MenuId::memory) {
        open_program_catalogue(state);
    }
    const std::optional<MenuId> parent = parent_of(menu, state.model().family);
    if (command == Control::backspace && parent) state.overlay = *parent;
    return is_dismissal(command);
}

bool offer(State& state, const OperandEntry& entry, Command& command) {
    continue_operand(state, entry, command);
    return true;
}

bool offer(State& /*state*/, PrefixEntry entry, Command& command) {
    if (const auto* function = std::get_if<Op>(&command)) {
        command = with_prefix(prefix_of(entry.prefix), *function).value_or(*function);
    }
    return is_dismissal(command);
}

template <class Catalogue>
bool offer(State& state, Catalogue catalogue, Command& command) {
    return handle_catalogue_key(state, catalogue, command);
}

/// √x and Σ+ move a text that is too long for the display. In program entry they are recorded.
bool scrolls(const State& state, const Command& command) {
    if (!is_any_of(command, {op("SQRT"), op("Σ+")})) return false;
    if (!state.scroll_keys || state.draft || state.number || state.has_overlay()) return false;
    if (state.workspace == Workspace::program && state.scroll == 0) return false;
    const Display display = display_of(state);
    return display.is_lit(Annunciator::more_left) || display.is_lit(Annunciator::more_right);
}

/// The top row's own functions are dead outside DEC.
bool is_dead(const State& state, const Command& command) {
    if (state.machine.modes.base == Base::decimal || state.edits_equations()) return false;
    const std::optional<Key> key = plain_key(command, state.model().family);
    return key && static_cast<std::size_t>(*key) < soft_key_count;
}

void open(State& state, MenuId menu, View view) {
    state.number.reset();
    if (menu == MenuId::clear && view.kind == View::Kind::variable) {
        state.machine.variables[view.variable] = {};
    } else if (menu == MenuId::clear && state.workspace == Workspace::equations) {
        if (!state.draft) return delete_equation(state);
        state.overlay = MenuId::confirm_clear_equation;
    } else if (menu != MenuId::memory || !state.draft || finish_equation(state)) {
        state.overlay = menu;
    }
}

void show_in_full(State& state) {
    if (!state.in_catalogue()) state.overlay = {};
    state.number.reset();
    if (std::string text = show_text(state); !text.empty()) {
        state.message = Message{.text = std::move(text)};
    }
}

/// SCRL. A long line starts to scroll only on request, so that √x and Σ+ can follow it.
void toggle_scrolling(State& state) {
    const bool is_line = state.workspace == Workspace::program;
    if (is_line) {
        state.scroll =
            state.scroll == 0 && display_of(state).is_lit(Annunciator::more_right) ? 1 : 0;
    }
    state.scroll_keys = is_line || !state.scroll_keys;
}

/// The keys that leave the display's subject as it is.
bool handle_looking_key(State& state, const Command& command) {
    if (command == Control::show) {
        show_in_full(state);
    } else if (command == Control::scroll) {
        toggle_scrolling(state);
    } else if (command == Control::off) {
        state.number.reset();
    } else if (scrolls(state, command)) {
        scroll_text(state, command == op("SQRT") ? -1 : 1);
    } else {
        return false;
    }
    return true;
}

void hand_to_workspace(State& state, const Command& command, View view) {
    if (const auto* menu = std::get_if<MenuId>(&command)) {
        open(state, *menu, view);
    } else if (is_any_of(command, {Control::hyperbolic, Control::complex})) {
        state.number.reset();
        state.overlay = PrefixEntry{std::get<Control>(command)};
    } else if (state.edits_equations()) {
        handle_equation_key(state, command);
    } else if (state.workspace == Workspace::program) {
        handle_program_key(state, command);
    } else {
        handle_stack_key(state, command, view);
    }
}

bool toggle_shift(State& state, const Command& command) {
    Shift pressed = Shift::none;
    if (command == Control::left_shift) pressed = Shift::left;
    if (command == Control::right_shift) pressed = Shift::right;
    state.shift = pressed == state.shift ? Shift::none : pressed;
    return pressed != Shift::none;
}

}  // namespace

void scroll_text(State& state, int direction) {
    const Annunciator more = direction < 0 ? Annunciator::more_left : Annunciator::more_right;
    if (!state.number && !state.draft && display_of(state).is_lit(more)) state.scroll += direction;
}

bool is_ignored(const State& state, const Command& command) {
    return !state.has_overlay() && is_dead(state, command) && !scrolls(state, command);
}

Command meaning_of(Key key, const State& state) {
    const KeyCap& cap = key_cap(key, state.model().family);
    const auto index = static_cast<std::size_t>(key);
    if (state.activity != Activity::idle) return cap.plain.command;
    if (state.shift != Shift::none && !cap.legend(state.shift).text.empty()) {
        return cap.legend(state.shift).command;
    }
    if (const std::optional<Menu> menu = open_menu(state); menu && index < soft_key_count) {
        return menu->items[index].command;
    }
    if (const auto* entry = std::get_if<OperandEntry>(&state.overlay)) {
        const bool is_letter =
            expects_letter(*entry) && is_valid_operand(entry->op, cap.letter, state.model());
        return is_letter ? Command{Letter{cap.letter}} : cap.plain.command;
    }
    const bool types_hex = state.machine.modes.base == Base::hexadecimal &&
                           !state.edits_equations() &&
                           !std::holds_alternative<PrefixEntry>(state.overlay);
    return types_hex && index < soft_key_count ? Command{static_cast<Digit>(10 + index)}
                                               : cap.plain.command;
}

void dispatch(State& state, const Command& command) {
    Command key = command == op("STOP") ? Control::run_stop : command;
    state.off = key == Control::off;
    if (state.activity != Activity::idle) {
        if (is_any_of(key, {Control::run_stop, Control::cancel})) interrupt_run(state);
        return;
    }
    if (toggle_shift(state, key) || key == Control::nothing) return;
    if (std::exchange(state.message, std::nullopt) && is_dismissal(key)) return;
    if (handle_looking_key(state, key)) return;

    state.scroll = 0;
    const View view = std::exchange(state.machine.view, {});
    const Overlay overlay = std::exchange(state.overlay, {});
    if (std::visit([&](const auto& open_overlay) { return offer(state, open_overlay, key); },
                   overlay)) {
        return;
    }
    // A catalogue that has turned out empty leaves its message.
    if (!state.has_overlay() && !state.message && !is_dead(state, key)) {
        hand_to_workspace(state, key, view);
    }
}

}  // namespace hp32
