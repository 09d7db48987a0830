#pragma once

#include <string>

#include "emulator/machine/model.h"
#include "keypad/terminal/drawing/canvas.h"
#include "keypad/terminal/event.h"

namespace hp32 {

/// The keypad's keys, then every function. Typing narrows it down.
class HelpScreen {
  public:
    explicit HelpScreen(const Model& model) : model_{model} {}

    /// False once it is closed.
    bool handle(const Event& event);
    void draw(Canvas& canvas);

  private:
    Model model_;
    std::string filter_;
    int first_row_ = 0;
    int page_ = 1;
};

}  // namespace hp32
