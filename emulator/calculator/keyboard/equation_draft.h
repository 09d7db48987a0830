#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "emulator/calculator/keyboard/number_entry.h"
#include "emulator/machine/model.h"

namespace hp32 {

/// An equation that is being keyed. It enters memory when it is finished.
struct EquationDraft {
    std::string text{};
    /// It takes the place of the equation shown instead of following it.
    bool replaces = false;
    /// Some of it is plain text from a computer's keyboard.
    bool typed = false;
    /// The bytes to the right of the cursor.
    std::size_t after_cursor = 0;
    /// The number being keyed, which stands in the text from `number_start` up to the cursor.
    std::optional<NumberEntry> number{};
    std::size_t number_start = 0;

    [[nodiscard]] std::size_t cursor() const { return text.size() - after_cursor; }
    [[nodiscard]] std::string_view left() const { return {text.data(), cursor()}; }
    [[nodiscard]] std::string_view right() const { return std::string_view{text}.substr(cursor()); }

    /// Types what the key stands for at the cursor. Gives false if it stands for nothing there.
    bool take(const Command& command, Family family);
    void insert(std::string_view more);
    /// ←. It takes a finished number at the end whole, and any other a digit at a time.
    void erase(Family family);
    /// Left for -1 and right for 1, by a token or a digit.
    void move_cursor(int direction, Family family);
};

/// The keys that type an equation. `Control::nothing` stands for a character that has no key.
std::vector<Command> equation_commands(std::string_view equation, Family family);

}  // namespace hp32
