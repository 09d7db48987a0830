#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "emulator/calculator/command.h"
#include "emulator/machine/model.h"

namespace hp32 {

/// One of the 37 keys, counted along the rows from the top left.
enum class Key : std::uint8_t {};

inline constexpr std::size_t key_count = 37;
inline constexpr std::size_t soft_key_count = 6;

/// A legend and what it does. An unused shift has an empty legend.
struct Legend {
    std::string_view text{};
    Command command{};
};

/// The 32S has only the left shift.
enum class Shift : std::uint8_t { none, left, right };

struct KeyCap {
    Legend plain;
    Legend left{};
    Legend right{};
    /// A-Z, i or (i) as an `Operand`; zero for none.
    Operand letter = 0;

    [[nodiscard]] const Legend& legend(Shift shift) const {
        return shift == Shift::none ? plain : shift == Shift::left ? left : right;
    }
};

std::span<const KeyCap, key_count> keyboard(Family family);
const KeyCap& key_cap(Key key, Family family);

/// The row from the top and the place in it, both from 0. ENTER takes places 0 and 1 of row 2.
struct KeyPlace {
    int row = 0;
    int column = 0;
};
KeyPlace place_of(Key key);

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
