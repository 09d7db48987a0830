#pragma once

#include "emulator/views/debugger_view.h"
#include "keypad/terminal/drawing/canvas.h"
#include "keypad/terminal/input/event.h"

namespace hp32 {

/// The debugger's keys and panes.
class DebuggerScreen {
  public:
    std::optional<Action> handle(const InputEvent& event, const Controller& controller);
    void draw(Canvas& canvas, const Controller& controller);

    /// True if the event is part of a letter or a value that is being asked for.
    [[nodiscard]] bool takes_as_answer(const InputEvent& event, const Controller& controller) const;

  private:
    std::optional<Action> handle_answer(const InputEvent& event);
    std::optional<Action> move_cursor(const InputEvent& event, const Controller& controller);

    /// `w` or `x`, while it waits for its letter.
    char asking_ = '\0';
    std::string value_;
    /// How many lines the cursor is from the pointer.
    int cursor_ = 0;
    Rect listing_;
    std::vector<Address> listing_rows_;
};

}  // namespace hp32
