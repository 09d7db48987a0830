#pragma once

#include <optional>

#include "emulator/views/hanoi_view.h"
#include "keypad/terminal/drawing/canvas.h"

namespace hp32 {

/// Three pegs with their discs, as large as the pane allows. One that `S=` has named is lifted.
void draw_tower(Canvas& canvas, Rect pane, const Tower& tower,
                std::optional<Flight> flight = std::nullopt);

}  // namespace hp32
