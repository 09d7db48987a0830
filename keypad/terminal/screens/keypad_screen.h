#pragma once

#include <optional>
#include <string>

#include "keypad/terminal/panes/layout.h"
#include "keypad/terminal/typist.h"

namespace hp32 {

/// The calculator with its panes, and the keys and clicks that work it.
class KeypadScreen {
  public:
    KeypadScreen(Desk& desk, std::vector<std::string> own_words)
        : desk_{desk}, typist_{desk, std::move(own_words)} {}

    /// Gives one of `own_words` when it is asked for.
    std::optional<std::string> handle(const Event& event);
    void draw(Canvas& canvas);
    /// Drops a half-typed word.
    void reset() { typist_.reset(); }

  private:
    void scroll_listing(int lines);
    void press_other_key(const Event& event);
    void draw_panes(Canvas& canvas) const;
    void draw_text_pane(Canvas& canvas, Rect pane) const;
    void draw_input(Canvas& canvas) const;

    Desk& desk_;
    Typist typist_;
    Layout layout_;
    /// How many lines the listing is scrolled away from the pointer.
    int listing_offset_ = 0;
};

}  // namespace hp32
