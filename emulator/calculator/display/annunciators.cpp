#include "emulator/calculator/display/annunciators.h"

#include <array>
#include "emulator/calculator/keyboard/operand_keys.h"

namespace hp32 {

std::string_view annunciator_name(Annunciator annunciator) {
    constexpr std::array<std::string_view, annunciator_count> names{
        "▼",   "▲",    "LS",  "RS",  "PRGM", "EQN", "0", "1",    "2", "3",
        "RAD", "GRAD", "HEX", "OCT", "BIN",  "←",   "→", "A..Z", "!"};
    return names[static_cast<std::size_t>(annunciator)];
}

Annunciators annunciators_for(const State& state) {
    using enum Annunciator;
    const Modes& modes = state.machine.modes;
    const auto* operand = std::get_if<OperandEntry>(&state.overlay);
    const bool in_list = state.workspace != Workspace::stack || state.in_catalogue();
    Annunciators lit;
    lit.light(down, in_list);
    lit.light(up, in_list);
    lit.light(left_shift, state.shift == Shift::left);
    lit.light(right_shift, state.shift == Shift::right);
    lit.light(program, state.workspace == Workspace::program || state.activity != Activity::idle);
    lit.light(equation, state.edits_equations());
    lit.light(flag_0, modes.is_set(Flag{0}));
    lit.light(flag_1, modes.is_set(Flag{1}));
    lit.light(flag_2, modes.is_set(Flag{2}));
    lit.light(flag_3, modes.is_set(Flag{3}));
    lit.light(radians, modes.angle == AngleMode::radians);
    lit.light(grads, modes.angle == AngleMode::grads);
    lit.light(hexadecimal, modes.base == Base::hexadecimal);
    lit.light(octal, modes.base == Base::octal);
    lit.light(binary, modes.base == Base::binary);
    lit.light(letters, operand != nullptr && expects_letter(*operand));
    lit.light(warning, state.message && state.message->error != Status::ok);
    return lit;
}

}  // namespace hp32
