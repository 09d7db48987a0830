#pragma once

#include <array>
#include <optional>

#include "emulator/views/keypad_view.h"
#include "keypad/terminal/drawing/canvas.h"

namespace hp32 {

/// Where the parts of the keypad go. Drawing and mouse clicks use the same rectangles.
struct Layout {
    Rect body;
    Rect brand;
    Rect lcd;
    /// The display has room for dot-matrix characters.
    bool large = false;
    /// For each key: its legends, then its cap, then on a tall screen its lower edge. All are empty
    /// on a screen too small for keys.
    std::array<Rect, key_count> keys{};

    /// Beside the calculator, and under it. On a narrow screen the strip runs under both.
    Rect side;
    Rect strip;
    bool narrow = false;
    Rect input;
    Rect hints;

    /// The part of the display over a top-row key.
    [[nodiscard]] Rect soft_slot(std::size_t index) const;
    /// The key at a point; while a menu is open, its items count as the keys beneath them.
    [[nodiscard]] std::optional<Key> key_at(int x, int y, bool menu_is_open) const;
};

Layout lay_out(Rect screen, Family family);

}  // namespace hp32
