#pragma once

#include <set>
#include <vector>

#include "emulator/calculator/calculator.h"
#include "keypad/terminal/drawing/canvas.h"

namespace hp32 {

struct ListingView {
    /// The line marked as current.
    Address current = program_top;
    /// The line kept in view, marked as a cursor if it is another.
    Address focus = program_top;
    const std::set<Address>* breakpoints = nullptr;
};

/// Draws lines with their comments, and gives the address on each row.
std::vector<Address> draw_listing(Canvas& canvas, Rect pane, const Program& program,
                                  const ListingView& view);

/// The equation list, with the one shown marked and any that is being keyed.
void draw_equations(Canvas& canvas, Rect pane, const State& state);

/// The first of `count` rows to draw in `height`, so that row `focus` is near the middle.
int first_visible(int count, int height, int focus);

}  // namespace hp32
