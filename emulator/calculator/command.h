#pragma once

#include <cstdint>
#include <string>
#include <variant>

#include "emulator/machine/line.h"

namespace hp32 {

enum class MenuId : std::uint8_t {
    parts,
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

}  // namespace hp32
