#pragma once

#include "emulator/calculator/calculator.h"
#include "keypad/terminal/drawing/canvas.h"

namespace hp32 {

/// The function around the root just found, or with the area just integrated. Requires a `finding`.
void draw_plot(Canvas& canvas, Rect pane, const Calculator& calculator);

}  // namespace hp32
