#pragma once

#include <optional>
#include <string>

#include "emulator/calculator/display/annunciators.h"
#include "emulator/calculator/display/cells.h"
#include "emulator/calculator/keyboard/menus.h"
#include "emulator/calculator/state.h"

namespace hp32 {

struct Display {
    std::string text{};
    bool right_aligned = false;
    Annunciators annunciators{};
    /// While a menu is open. `text` then holds `menu_title` and the items in a row.
    std::optional<Menu> menu{};
    std::string menu_title{};

    [[nodiscard]] bool is_lit(Annunciator which) const { return annunciators.is_lit(which); }
};

Display display_of(const State& state);

/// The open menu's items, if one is open.
std::optional<Menu> open_menu(const State& state);

/// A value in the current base and format, in `cells` cells. A binary one is given whole.
std::string value_text(Number value, const Modes& modes, int cells = display_cells);
/// What a halted program shows, whole: its VIEW or message, or else X.
std::string halt_text(const State& state);

}  // namespace hp32
