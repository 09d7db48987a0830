#pragma once

#include <algorithm>
#include <concepts>
#include <cstdint>
#include <initializer_list>
#include <variant>

#include "emulator/machine/line.h"

namespace hp32 {

enum class MenuId : std::uint8_t {
    parts,
    /// The 33s's own functions.
    more_functions,
    probability,
    random,
    regression,
    means,
    deviations,
    sums,
    statistics,
    memory,
    modes,
    display,
    clear,
    tests,
    tests_with_y,
    tests_with_zero,
    base,
    flags,
    polar,
    time,
    angle,
    labels,
    loop,
    solving,
    confirm_clear_all,
    confirm_clear_programs,
    confirm_clear_equation,
};
inline constexpr std::size_t menu_count = 27;

/// The keys and menu items that are not instructions.
enum class Control : std::uint8_t {
    nothing,
    left_shift,
    right_shift,
    point,
    exponent,
    backspace,
    cancel,
    off,
    run_stop,
    down,
    up,
    program,
    equations,
    show,
    scroll,
    fraction_display,
    hyperbolic,
    complex,
    open_bracket,
    close_bracket,
    equals,
    variable_catalogue,
    program_catalogue,
    yes,
    no,
};

/// 0-9, or 10-15 for A-F.
enum class Digit : std::uint8_t {};
/// A-Z, i or (i), numbered as an `Operand`.
enum class Letter : std::uint8_t {};

/// What a key means once its shift, a menu or a prompt for a letter has been taken into account.
using Command = std::variant<Control, Op, Digit, Letter, MenuId>;

/// Allows `command == Control::cancel`, but no comparison of an `Op` with a `Control`.
template <class Kind>
requires std::is_enum_v<Kind>
constexpr bool operator==(const std::same_as<Command> auto& command, Kind wanted) {
    const Kind* held = std::get_if<Kind>(&command);
    return held != nullptr && *held == wanted;
}

constexpr bool is_any_of(const Command& command, std::initializer_list<Command> wanted) {
    return std::ranges::find(wanted, command) != wanted.end();
}

/// C and ←, which put away a message, a menu, a prompt or a VIEW.
constexpr bool is_dismissal(const Command& command) {
    return is_any_of(command, {Control::cancel, Control::backspace});
}

}  // namespace hp32
