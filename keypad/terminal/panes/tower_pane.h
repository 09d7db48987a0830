#pragma once

#include <optional>

#include "emulator/hanoi/tower.h"
#include "keypad/terminal/drawing/canvas.h"

namespace hp32 {

/// The disc on top of peg `to`, still on its way there.
struct Flight {
    int from = 0;
    int to = 0;
    /// From 0 to 1: it lifts, travels and drops, a third of the time each.
    double progress = 0;
};

/// Three pegs with their discs, as large as the pane allows. One that `S=` has named is lifted.
void draw_tower(Canvas& canvas, Rect pane, const Tower& tower,
                std::optional<Flight> flight = std::nullopt);

}  // namespace hp32
