#pragma once

#include <array>
#include <optional>
#include <string_view>

#include "emulator/calculator/keyboard/keyboard.h"

namespace hp32 {

/// The items over the six top-row keys. An unused one has no text.
struct Menu {
    /// What stands to the left of the items: the question of a confirmation.
    std::string_view title{};
    std::array<Legend, soft_key_count> items{};
};

/// What CLEAR offers beside x, VARS and Σ.
enum class ClearScope : std::uint8_t { all, programs, equation };

Menu menu_of(MenuId id, Family family, ClearScope scope = ClearScope::all);

/// True if `command` is an item of the menu, or of a menu inside it.
bool leads_to(const Menu& menu, const Command& command, Family family);

/// The menu that has `item`, which is where ← goes back to from it.
std::optional<MenuId> parent_of(const Command& item, Family family);

}  // namespace hp32
