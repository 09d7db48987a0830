#include "emulator/calculator/entry/operand_entry.h"

#include "emulator/calculator/entry/workspaces.h"
#include "emulator/calculator/keyboard/menus.h"
#include "emulator/instructions/lookup.h"
#include "emulator/instructions/table.h"

namespace hp32 {

namespace {

void go_to_line(State& state, Label label, std::size_t count) {
    const Program& program = *state.program;
    const std::size_t first = label == no_label ? 1 : program.labels[label];
    if (first == 0 || count == 0 || first + count > program.end_of(label)) {
        return show_error(state, Status::nonexistent);
    }
    move_pointer(state, static_cast<Address>(first + count - 1));
}

/// After `GTO .`: a second point, or a letter and two digits. Each point between them adds 100.
/// The 33s takes four digits instead.
void continue_line_number(State& state, OperandEntry entry, const Command& command) {
    const bool is_fresh = entry.label == no_label && entry.digit_count == 0;
    const bool has_long_numbers = state.model().family == Family::hp33s;
    if (command == Control::point) {
        if (is_fresh) return move_pointer(state, program_top);
        const bool has_room = entry.hundreds < state.model().max_lines / 100;
        if (entry.digit_count == 0 && has_room && !has_long_numbers) ++entry.hundreds;
    } else if (const auto* letter = std::get_if<Letter>(&command)) {
        if (is_fresh && *letter <= Letter{letter_count}) {
            entry.label = static_cast<Label>(*letter);
        }
    } else if (const auto* digit = std::get_if<Digit>(&command);
               digit != nullptr && *digit <= Digit{9}) {
        entry.digits = static_cast<std::uint16_t>(10 * entry.digits + static_cast<int>(*digit));
        if (++entry.digit_count == (has_long_numbers ? 4 : 2)) {
            return go_to_line(state, entry.label, std::size_t{100} * entry.hundreds + entry.digits);
        }
    }
    state.overlay = entry;
}

std::optional<Operand> operand_from(const OperandEntry& entry, const Command& command) {
    if (const auto* digit = std::get_if<Digit>(&command);
        digit != nullptr && takes_digit(entry.op)) {
        return static_cast<Operand>(static_cast<int>(*digit) + (entry.after_point ? 10 : 0));
    }
    if (const auto* letter = std::get_if<Letter>(&command);
        letter != nullptr && !takes_digit(entry.op)) {
        return static_cast<Operand>(*letter);
    }
    return std::nullopt;
}

/// What ← leaves: the prompt before the last key, or else the menu that the instruction is in.
Overlay one_step_back(OperandEntry entry, Family family) {
    if (entry.digit_count > 0) {
        --entry.digit_count;
        entry.digits /= 10;
    } else if (entry.hundreds > 0) {
        --entry.hundreds;
    } else if (entry.label != no_label) {
        entry.label = no_label;
    } else if (entry.after_point) {
        entry.after_point = false;
    } else if (const std::vector<Command> keys = two_keys_of(entry.op); !keys.empty()) {
        entry.op = std::get<Op>(keys[0]);
    } else {
        const std::optional<MenuId> menu = parent_of(entry.op, family);
        return menu ? Overlay{*menu} : Overlay{};
    }
    return entry;
}

}  // namespace

void continue_operand(State& state, OperandEntry entry, const Command& command) {
    if (command == Control::backspace) state.overlay = one_step_back(entry, state.model().family);
    if (is_dismissal(command)) return;
    if (is_line_number(entry)) return continue_line_number(state, entry, command);

    const std::optional<Operand> operand = operand_from(entry, command);
    if (operand && is_valid_operand(entry.op, *operand, state.model())) {
        return carry_out(state, {.op = entry.op, .operand = *operand});
    }
    if (command == Control::point) {
        entry.after_point =
            entry.op == op("GTO") ||
            (takes_digit(entry.op) && is_valid_operand(entry.op, Operand{10}, state.model()));
    }
    if (const auto* operation = std::get_if<Op>(&command);
        operation != nullptr && !state.edits_equations()) {
        entry.op = with_arithmetic(entry.op, *operation).value_or(entry.op);
    }
    state.overlay = entry;
}

}  // namespace hp32
