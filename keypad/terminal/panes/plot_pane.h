#pragma once

#include "emulator/views/plot_view.h"
#include "keypad/terminal/drawing/canvas.h"

namespace hp32 {

void draw_plot(Canvas& canvas, Rect pane, const PlotView& plot);

}  // namespace hp32
