#pragma once

#include "emulator/views/keypad_view.h"
#include "keypad/terminal/input/event.h"
#include "keypad/terminal/panes/layout.h"

namespace hp32 {

/// The calculator with its panes, and the keys and clicks that work it.
class KeypadScreen {
  public:
    std::optional<Action> handle(const InputEvent& event, const Controller& controller);
    void draw(Canvas& canvas, const Controller& controller);

  private:
    void draw_listing_pane(Canvas& canvas, Rect pane, const Controller& controller,
                           Occupation occupation) const;
    void draw_panes(Canvas& canvas, const Controller& controller, const KeypadView& view) const;

    Layout layout_;
    /// How many lines the listing is scrolled away from the pointer.
    int listing_offset_ = 0;
};

}  // namespace hp32
