#pragma once

#include "emulator/controller/actions.h"
#include "keypad/terminal/drawing/canvas.h"
#include "keypad/terminal/input/event.h"

namespace hp32 {

/// A box over the screen that takes every key until it is answered. Esc cancels it.
class Dialog {
  public:
    /// A choice is picked by the first character of its name, or by the arrows and Enter.
    std::optional<Answer> handle(const InputEvent& event, const Question& question);

    /// With `typed`, there is a row of text under the choices, which only suggest what to type.
    void draw(Canvas& canvas, const Question& question, const std::string* typed = nullptr);

    /// Moves by the arrows or a click. Gives the choice that this selects, if it does.
    std::optional<std::size_t> select(const InputEvent& event, std::size_t count);

  private:
    bool has_been_drawn_ = false;
    int selected_ = -1;
    int first_row_ = 0;
    /// Where choice 0 was drawn, or would have been, and the rows that choices fill.
    int first_choice_y_ = 0;
    Rect choice_rows_;
};

/// Asks for the name of a file, listing and completing those that there are.
class FileDialog {
  public:
    explicit FileDialog(ChooseFile request);

    /// The path once it is accepted; an empty one if the dialog is cancelled.
    std::optional<std::string> handle(const InputEvent& event);
    void draw(Canvas& canvas) { dialog_.draw(canvas, question_, &typed_); }

    [[nodiscard]] bool is_for_saving() const { return is_for_saving_; }

  private:
    void list_names();

    bool is_for_saving_;
    Question question_;
    std::string typed_;
    Dialog dialog_;
};

}  // namespace hp32
