#pragma once

#include "emulator/views/memory_views.h"
#include "keypad/terminal/drawing/canvas.h"

// Each draws from the top of `pane`, and gives the rows that it has left over.

namespace hp32 {

Rect draw_stack(Canvas& canvas, Rect pane, const RegistersView& view);

/// In at most `most_rows` rows, under the free bytes and where (i) points.
Rect draw_variables(Canvas& canvas, Rect pane, int most_rows, const RegistersView& view);

Rect draw_returns(Canvas& canvas, Rect pane, const RegistersView& view);

/// `3 of 7`.
std::string returns_note(const RegistersView& view);

/// Fills the pane with the latest rows.
void draw_tape(Canvas& canvas, Rect pane, const std::vector<TapeRow>& tape);

}  // namespace hp32
