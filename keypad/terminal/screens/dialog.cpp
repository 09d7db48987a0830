#include "keypad/terminal/screens/dialog.h"

#include <fmt/format.h>

#include <algorithm>

#include "emulator/text/text.h"
#include "keypad/terminal/panes/listing_pane.h"

namespace hp32 {

Dialog Dialog::question(std::string title, std::string text, std::vector<Choice> choices,
                        Action action) {
    Dialog dialog;
    dialog.title_ = std::move(title);
    dialog.text_ = std::move(text);
    dialog.choices_ = std::move(choices);
    dialog.action_ = std::move(action);
    return dialog;
}

Dialog Dialog::entry(std::string title, std::string text, std::string draft,
                     std::vector<Choice> choices, Action action) {
    Dialog dialog =
        question(std::move(title), std::move(text), std::move(choices), std::move(action));
    dialog.takes_text_ = true;
    dialog.answer_ = std::move(draft);
    return dialog;
}

void Dialog::move_selection(int by) {
    if (choices_.empty()) return;
    selected_ = std::clamp(selected_ + by, 0, static_cast<int>(choices_.size()) - 1);
    answer_ = choices_[selected_].answer;
}

bool Dialog::pick(int index) {
    answer_ = choices_[index].answer;
    is_answered_ = true;
    return true;
}

bool Dialog::handle(const Event& event) {
    using Kind = Event::Kind;
    if (event.kind == Kind::escape) return true;
    if (event.kind == Kind::enter) {
        is_answered_ = !answer_.empty();
        return is_answered_ || !takes_text_;
    }
    if (event.kind == Kind::up || event.kind == Kind::down) {
        move_selection(event.kind == Kind::up ? -1 : 1);
    }
    if (event.kind == Kind::click && choice_rows_.contains(event.x, event.y)) {
        return pick(event.y - first_choice_y_);
    }
    if (takes_text_) {
        if (event.kind == Kind::character) answer_ += event.character;
        if (event.kind == Kind::backspace) erase_last_character(answer_);
        if (event.is_control('U')) answer_.clear();
        if (event.kind == Kind::paste) {
            answer_ += event.pasted.substr(
                0, std::min<std::size_t>(event.pasted.find_first_of("\r\n"), 4096));
        }
        return false;
    }
    const std::string key(1, ascii::lower(event.character));
    const auto choice = std::ranges::find(choices_, key, &Choice::answer);
    return event.kind == Kind::character && choice != choices_.end() &&
           pick(static_cast<int>(choice - choices_.begin()));
}

void Dialog::conclude() const {
    if (is_answered_ && action_) action_(answer_);
}

void Dialog::draw(Canvas& canvas) {
    const Rect screen = canvas.area();
    const int width = std::min(screen.width, 76);
    std::vector<std::string> rows;
    for (std::string_view rest = text_; !rest.empty() && std::ssize(rows) < screen.height;) {
        const std::string_view paragraph = rest.substr(0, rest.find('\n'));
        for (std::string& row : canvas.wrapped(paragraph, width - 4)) {
            rows.push_back(std::move(row));
        }
        rest.remove_prefix(std::min(paragraph.size() + 1, rest.size()));
    }
    const int choices = static_cast<int>(choices_.size());
    const int height =
        std::min(static_cast<int>(rows.size()) + choices + (takes_text_ ? 5 : 4), screen.height);
    Rect box{(screen.width - width) / 2, (screen.height - height) / 2, width, height};
    canvas.fill(box, Style::bar);
    canvas.write(box.take_top(1).inset(2), title_, Style::bar_key);
    draw_hints(canvas, box.take_bottom(1).inset(1),
               takes_text_   ? "{Enter} accepts  {Esc} cancels"
               : choices > 0 ? "{Esc} cancels"
                             : "{Esc} closes");
    box = box.inset(1);
    canvas.fill(box, Style::plain);
    box = box.inset(1);

    if (takes_text_) {
        std::string_view tail = answer_;
        while (canvas.width_of(tail) > box.width - 3 && !tail.empty()) {
            tail.remove_prefix(std::max<std::size_t>(tail.size() / 16, 1));
        }
        canvas.write(box.take_bottom(1), fmt::format("› {}_", tail), Style::strong);
    }
    Rect text = box.take_top(std::min(static_cast<int>(rows.size()) + 1,
                                      std::max(box.height - std::min(choices, 4), 1)));
    for (const std::string& row : rows) canvas.write(text.take_top(1), row);
    const int first = first_visible(choices, box.height, selected_);
    choice_rows_ = Rect{box}.take_top(choices);
    first_choice_y_ = box.y - first;
    for (int index = first; index < choices; ++index) {
        const Rect rest =
            canvas.write(box.row(index - first),
                         fmt::format(" {:{}} ", choices_[index].answer, takes_text_ ? 16 : 1),
                         index == selected_ ? Style::marked : Style::heading);
        canvas.write(canvas.write(rest, " "), choices_[index].meaning);
    }
}

}  // namespace hp32
