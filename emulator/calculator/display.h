#pragma once

#include <bitset>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "emulator/calculator/menus.h"
#include "emulator/calculator/state.h"

namespace hp32 {

inline constexpr int display_cells = 12;

enum class Annunciator : std::uint8_t {
    down,
    up,
    left_shift,
    right_shift,
    program,
    equation,
    flag_0,
    flag_1,
    flag_2,
    flag_3,
    radians,
    grads,
    hexadecimal,
    octal,
    binary,
    more_left,
    more_right,
    letters,
    warning,
};
inline constexpr std::size_t annunciator_count = 19;

/// `PRGM`, `RAD`, `A..Z`.
std::string_view annunciator_name(Annunciator annunciator);

struct Display {
    std::string text{};
    bool right_aligned = false;
    std::bitset<annunciator_count> annunciators{};
    /// While a menu is open. `text` then holds `menu_title` and the items in a row.
    std::optional<Menu> menu{};
    std::string menu_title{};

    [[nodiscard]] bool is_lit(Annunciator which) const {
        return annunciators[static_cast<std::size_t>(which)];
    }
    void light(Annunciator which, bool on = true) {
        if (on) annunciators.set(static_cast<std::size_t>(which));
    }
};

Display display_of(const State& state);

/// The open menu's items, if one is open.
std::optional<Menu> open_menu(const State& state);

/// Splits text into display cells. A radix mark, a separator or an accent shares the cell before
/// it.
std::vector<std::string_view> cells_of(std::string_view text);

/// A value in the current base and format, in `cells` cells. A binary one is given whole.
std::string value_text(Number value, const Modes& modes, int cells = display_cells);
/// What a halted program shows, whole: its VIEW or message, or else X.
std::string halt_text(const State& state);
/// What SHOW gives; empty where it has nothing to add.
std::string show_text(const State& state);

}  // namespace hp32
