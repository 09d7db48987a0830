#pragma once

#include <string_view>
#include <vector>

#include "emulator/calculator/keyboard/keyboard.h"

namespace hp32 {

/// One press, with what it means there: the shifted legend, the menu item or the letter.
struct Keystroke {
    Key key{};
    std::string_view meaning{};
};

/// The presses that give `command` from rest, shifts and menus included; empty if none do.
std::vector<Keystroke> keystrokes_for(const Command& command, Family family);

/// The presses that record `line` in program entry, in DEC; empty if the model cannot key it.
/// `previous` is the line before, if any: two numbers in a row have to be parted.
std::vector<Keystroke> keystrokes_for(const Line& line, const Line* previous, Family family);

}  // namespace hp32
