#pragma once

#include <string>
#include <vector>

#include "emulator/debugger/debugger.h"
#include "keypad/terminal/drawing/canvas.h"

namespace hp32 {

// Each draws from the top of `pane` and gives the rows that it has left over. Where there is an
// earlier machine, what differs from it is marked.

Rect draw_stack(Canvas& canvas, Rect pane, const Machine& machine,
                const Machine* earlier = nullptr);

/// The variables in use, in at most `most_rows` rows, with where (i) points and any breakpoints.
Rect draw_variables(Canvas& canvas, Rect pane, int most_rows, const Calculator& calculator,
                    const Machine* earlier = nullptr, const Breakpoints* breakpoints = nullptr);

/// How many returns are pending, and the lines that they go back to.
Rect draw_returns(Canvas& canvas, Rect pane, const Calculator& calculator);

/// `3 of 7`.
std::string returns_note(const Calculator& calculator);

/// What has been shown, latest last, as many to a row as fit.
void draw_tape(Canvas& canvas, Rect pane, const std::vector<std::string>& tape);

}  // namespace hp32
