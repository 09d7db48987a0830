#pragma once

#include "emulator/views/hanoi_view.h"
#include "keypad/terminal/drawing/canvas.h"
#include "keypad/terminal/input/event.h"

namespace hp32 {

/// The visualiser's keys and panes.
class HanoiScreen {
  public:
    std::optional<Action> handle(const InputEvent& event, const Controller& controller);
    void draw(Canvas& canvas, const Controller& controller) const;

  private:
    void draw_lower_panes(Canvas& canvas, Rect area, const HanoiView& view) const;

    /// On a small screen, the tree and the moves take turns with the code.
    bool shows_tree_ = false;
};

}  // namespace hp32
