#include "emulator/calculator/keyboard/keystrokes.h"

#include "emulator/calculator/keyboard/equation_draft.h"
#include "emulator/calculator/keyboard/menus.h"
#include "emulator/calculator/keyboard/number_entry.h"
#include "emulator/calculator/keyboard/operand_keys.h"
#include "emulator/instructions/equation_text.h"
#include "emulator/instructions/lookup.h"
#include "emulator/instructions/table.h"
#include "emulator/listing/listing.h"

namespace hp32 {

namespace {

using Keystrokes = std::vector<Keystroke>;

Keystrokes joined(Keystrokes first, const Keystrokes& second) {
    if (first.empty() || second.empty()) return {};
    first.insert(first.end(), second.begin(), second.end());
    return first;
}

/// The item of `menu`, or of a menu inside it, that gives `command`.
Keystrokes within_menu(MenuId menu, const Command& command, Family family) {
    const auto items = menu_of(menu, family).items;
    for (std::size_t slot = 0; slot < items.size(); ++slot) {
        Keystrokes pick{{static_cast<Key>(slot), items[slot].text}};
        if (items[slot].command == command) return pick;
        if (const auto* inner = std::get_if<MenuId>(&items[slot].command)) {
            if (Keystrokes all = joined(pick, within_menu(*inner, command, family)); !all.empty()) {
                return all;
            }
        }
    }
    return {};
}

Keystrokes on_faceplate(const Command& command, Family family) {
    for (std::size_t index = 0; index < key_count; ++index) {
        const Key key{static_cast<std::uint8_t>(index)};
        const KeyCap& cap = key_cap(key, family);
        if (command == Letter{cap.letter}) return {{key, cap.letter_text()}};
        for (const Shift shift : {Shift::none, Shift::left, Shift::right}) {
            const Legend& legend = cap.legend(shift);
            if (legend.text.empty()) continue;
            const auto* menu = std::get_if<MenuId>(&legend.command);
            Keystrokes presses{{key, legend.text}};
            if (legend.command != command) {
                if (menu == nullptr) continue;
                presses = joined(presses, within_menu(*menu, command, family));
                if (presses.empty()) continue;
            }
            if (shift == Shift::none) return presses;
            return joined(
                on_faceplate(shift == Shift::left ? Control::left_shift : Control::right_shift,
                             family),
                presses);
        }
    }
    return {};
}

Keystrokes in_sequence(const std::vector<Command>& commands, Family family) {
    Keystrokes all;
    for (const Command& command : commands) {
        const Keystrokes next = keystrokes_for(command, family);
        if (next.empty()) return {};
        all.insert(all.end(), next.begin(), next.end());
    }
    return all;
}

std::vector<Command> commands_for(const Line& line, Family family) {
    const OperandKind kind = spec(line.op).operand;
    if (kind == OperandKind::number) return number_commands(keyable_text(line.number));
    if (kind == OperandKind::equation) {
        std::vector<Command> commands = equation_commands(line.equation, family);
        commands.insert(commands.begin(), Control::equations);
        commands.emplace_back(op("ENTER"));
        return commands;
    }
    std::vector<Command> commands = operand_commands(line.op, line.operand);
    commands.insert(commands.begin(), line.op);
    return commands;
}

/// True if the first key of `line` would go on with the number before it.
bool would_merge(const Line& line, const Line& previous) {
    return is_number(previous) && (is_number(line) || line.op == op("+/-"));
}

}  // namespace

std::vector<Keystroke> keystrokes_for(const Command& command, Family family) {
    if (command == op("STOP")) return on_faceplate(Control::run_stop, family);
    if (const auto* digit = std::get_if<Digit>(&command); digit != nullptr && *digit > Digit{9}) {
        return on_faceplate(static_cast<Letter>(static_cast<int>(*digit) - 9), family);
    }
    Keystrokes presses = on_faceplate(command, family);
    const auto* whole = std::get_if<Op>(&command);
    return presses.empty() && whole != nullptr ? in_sequence(two_keys_of(*whole), family) : presses;
}

std::vector<Keystroke> keystrokes_for(const Line& line, const Line* previous, Family family) {
    // Any instruction that the family lacks has no keys, but a flag of two digits would seem to.
    if (family == Family::hp32s && !model_has(model_32s, line)) return {};
    std::vector<Command> commands = commands_for(line, family);
    if (previous != nullptr && would_merge(line, *previous)) {
        commands.insert(commands.begin(), {op("ENTER"), Control::backspace});
    }
    return in_sequence(commands, family);
}

}  // namespace hp32
