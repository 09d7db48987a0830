#pragma once

#include "emulator/views/memory_views.h"
#include "keypad/terminal/drawing/canvas.h"

namespace hp32 {

/// Draws lines with their comments, and gives the address on each row. A comment that is too long
/// is cut between words, but that of the line in focus goes on below it.
std::vector<Address> draw_listing(Canvas& canvas, Rect pane, const ListingView& view);

/// The first of `count` rows to draw in `height`, so that row `focus` is near the middle.
int first_visible(int count, int height, int focus);

}  // namespace hp32
