#pragma once

#include "emulator/hanoi/hanoi_player.h"
#include "keypad/commands/languages.h"
#include "keypad/terminal/drawing/canvas.h"

namespace hp32 {

/// The return slots, each with the call that fills it. After XEQ OVERFLOW, the call that found
/// none.
void draw_return_slots(Canvas& canvas, Rect pane, const HanoiRun& run);
/// A to R as six frames of n, q and z, with U pointing at the live one. Takes four rows.
void draw_frames(Canvas& canvas, Rect pane, const HanoiRun& run);
void draw_hanoi_tree(Canvas& canvas, Rect pane, const HanoiRun& run, const HanoiLog& log);
void draw_moves(Canvas& canvas, Rect pane, const HanoiRun& run, const HanoiLog& log);
/// Routine M in another language, with the row for `part` marked.
void draw_language(Canvas& canvas, Rect pane, const Language& language, const std::string& part);

}  // namespace hp32
