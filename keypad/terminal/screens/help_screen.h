#pragma once

#include "emulator/controller/controller.h"
#include "keypad/terminal/drawing/canvas.h"
#include "keypad/terminal/input/event.h"

namespace hp32 {

/// The keys of the screen beneath, then every subject and function. Typing narrows it down.
class HelpScreen {
  public:
    explicit HelpScreen(Screen beneath) : beneath_{beneath} {}

    /// False once it is closed.
    bool handle(const InputEvent& event);
    void draw(Canvas& canvas, const Model& model);

  private:
    Screen beneath_;
    std::string filter_;
    int first_row_ = 0;
    int page_ = 1;
};

}  // namespace hp32
