#pragma once

#include <optional>

#include "emulator/calculator/display/display.h"
#include "keypad/terminal/panes/layout.h"

namespace hp32 {

/// Draws the calculator: its body, its display and its keys, with `lit` pressed.
void draw_faceplate(Canvas& canvas, const Layout& layout, const Model& model,
                    const Display& display, std::optional<Key> lit);

}  // namespace hp32
