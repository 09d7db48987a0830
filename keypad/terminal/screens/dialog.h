#pragma once

#include <functional>
#include <string>
#include <vector>

#include "keypad/terminal/drawing/canvas.h"
#include "keypad/terminal/event.h"

namespace hp32 {

/// A box over the screen that takes every key until it is answered. Esc cancels it.
class Dialog {
  public:
    struct Choice {
        /// The key that picks it; in a dialog that asks for text, the text that it fills in.
        std::string answer;
        std::string meaning;
    };
    using Action = std::function<void(const std::string& answer)>;

    /// Answered by one key.
    static Dialog question(std::string title, std::string text, std::vector<Choice> choices,
                           Action action);
    /// Answered by a line of text, which the arrows can pick from `choices`.
    static Dialog entry(std::string title, std::string text, std::string draft,
                        std::vector<Choice> choices, Action action);

    /// True once it is over. `conclude` then acts on the answer, if there is one.
    bool handle(const Event& event);
    void conclude() const;
    void draw(Canvas& canvas);

    [[nodiscard]] bool takes_text() const { return takes_text_; }

  private:
    void move_selection(int by);
    bool pick(int index);

    std::string title_;
    std::string text_;
    std::vector<Choice> choices_;
    Action action_;
    bool takes_text_ = false;
    std::string answer_;
    bool is_answered_ = false;
    int selected_ = -1;
    /// Where choice 0 was drawn, or would have been, and the rows that choices fill.
    int first_choice_y_ = 0;
    Rect choice_rows_;
};

}  // namespace hp32
