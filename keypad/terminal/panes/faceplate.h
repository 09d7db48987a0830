#pragma once

#include "keypad/terminal/panes/layout.h"

namespace hp32 {

/// Draws the calculator: its body, its display and its keys.
void draw_faceplate(Canvas& canvas, const Layout& layout, const KeypadView& view);

}  // namespace hp32
