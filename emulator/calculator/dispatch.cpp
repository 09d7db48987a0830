#include "emulator/calculator/dispatch.h"

#include "emulator/calculator/display/display.h"
#include "emulator/calculator/display/show.h"
#include "emulator/calculator/entry/catalogues.h"
#include "emulator/calculator/entry/equation_editor.h"
#include "emulator/calculator/entry/operand_entry.h"
#include "emulator/calculator/entry/program_editor.h"
#include "emulator/calculator/entry/running.h"
#include "emulator/calculator/entry/stack_keys.h"
#include "emulator/calculator/entry/workspaces.h"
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
    if (command == Control::backspace) {
        if (const auto parent = parent_of(menu, state.model().family)) state.overlay = *parent;
    }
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
    if (command != op("SQRT") && command != op("Σ+")) return false;
    if (!state.scroll_keys || state.draft || state.number || state.has_overlay()) return false;
    if (state.workspace == Workspace::program && state.scroll == 0) return false;
    const bool shows_decimal = state.workspace == Workspace::stack &&
                               state.machine.modes.base == Base::decimal &&
                               state.machine.view.kind != View::Kind::message;
    if (shows_decimal) return false;
    const Display display = display_of(state);
    return display.is_lit(Annunciator::more_left) || display.is_lit(Annunciator::more_right);
}

bool is_on_top_row(const Command& command, Family family) {
    return std::ranges::any_of(keyboard(family).first<soft_key_count>(),
                               [&](const KeyCap& cap) { return cap.plain.command == command; });
}

/// Only C, ← and another menu lead out of a menu, the VAR catalogue, HYP or CMPLX.
std::string_view why_overlay_ignores(const State& state, const Command& command) {
    if (const std::optional<Menu> menu = open_menu(state)) {
        return leads_to(*menu, command, state.model().family) ? "" : "a menu is open; C leaves it";
    }
    if (std::holds_alternative<VariableCatalogue>(state.overlay)) {
        const bool acts =
            is_any_of(command, {Control::down, Control::up, Control::show, op("ENTER")});
        return acts ? "" : "the catalogue is open; C leaves it";
    }
    if (const auto* entry = std::get_if<PrefixEntry>(&state.overlay)) {
        const auto* function = std::get_if<Op>(&command);
        const bool acts = function != nullptr && with_prefix(prefix_of(entry->prefix), *function);
        return acts ? "" : "HYP or CMPLX is waiting for its function; C cancels it";
    }
    return "";
}

void open(State& state, MenuId menu, View view) {
    state.number.reset();
    if (menu == MenuId::clear && view.kind == View::Kind::variable) {
        state.machine.variables[view.variable] = {};
        state.machine.view = view;
    } else if (menu == MenuId::clear && state.edits_equations()) {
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
    if (state.draft) {
        if (!state.has_overlay()) state.draft->move_cursor(direction, state.model().family);
        return;
    }
    const Annunciator more = direction < 0 ? Annunciator::more_left : Annunciator::more_right;
    if (!state.number && display_of(state).is_lit(more)) state.scroll += direction;
}

std::string_view why_ignored(const State& state, const Command& command) {
    if (is_dismissal(command) ||
        is_any_of(command, {Control::left_shift, Control::right_shift, Control::off})) {
        return "";
    }
    if (state.has_overlay() && !std::holds_alternative<MenuId>(command)) {
        return why_overlay_ignores(state, command);
    }
    if (state.draft && is_any_of(command, {Control::down, Control::up, op("XEQ")})) {
        return "ENTER must end the equation first";
    }
    if (state.edits_equations()) {
        const bool is_shut = is_any_of(command, {MenuId::display, MenuId::base});
        return is_shut ? "that menu does not open in an equation or in the equation list" : "";
    }
    const bool is_dead = state.machine.modes.base != Base::decimal &&
                         is_on_top_row(command, state.model().family) && !scrolls(state, command);
    return is_dead ? "the top row's functions work only in DEC" : "";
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
    if (state.message) {
        state.message.reset();
        if (is_dismissal(key)) return;
    }
    if (!why_ignored(state, key).empty()) {
        if (state.draft) state.draft->number.reset();
        return;
    }
    if (handle_looking_key(state, key)) return;

    state.scroll = 0;
    const View view = std::exchange(state.machine.view, {});
    const Overlay overlay = std::exchange(state.overlay, {});
    if (std::visit([&](const auto& open_overlay) { return offer(state, open_overlay, key); },
                   overlay)) {
        return;
    }
    // A catalogue that has turned out empty leaves its message.
    if (!state.has_overlay() && !state.message) hand_to_workspace(state, key, view);
}

}  // namespace hp32
