#include "keypad/terminal/screens/dialog.h"

#include <fmt/format.h>

#include "emulator/controller/shipped_programs.h"
#include "emulator/text/text.h"
#include "keypad/host/files.h"
#include "keypad/terminal/panes/listing_pane.h"

namespace hp32 {

std::optional<std::size_t> Dialog::select(const InputEvent& event, std::size_t count) {
    using enum InputEvent::Kind;
    const bool is_on_choice = event.kind == click && choice_rows_.contains(event.x, event.y);
    if (count == 0 || (!is_on_choice && event.kind != up && event.kind != down)) {
        return std::nullopt;
    }
    selected_ = std::clamp(
        is_on_choice ? event.y - first_choice_y_ : selected_ + (event.kind == up ? -1 : 1), 0,
        static_cast<int>(count) - 1);
    return selected_;
}

std::optional<Answer> Dialog::handle(const InputEvent& event, const Question& question) {
    const bool is_selecting = select(event, question.choices.size()).has_value();
    const bool is_clicked = is_selecting && event.kind == InputEvent::Kind::click;
    if (!is_selecting) first_row_ += event.rows_scrolled(10);
    if (event.kind == InputEvent::Kind::escape || event.is_control('C')) return Answer{};
    // Keys that were typed ahead must not choose what an equation means.
    const bool is_about_equation =
        !question.choices.empty() &&
        std::holds_alternative<StoreEquation>(question.choices[0].action);
    if (is_about_equation && !has_been_drawn_) return std::nullopt;
    if (event.kind == InputEvent::Kind::enter || is_clicked) {
        return selected_ < 0 ? Answer{} : Answer{selected_};
    }
    for (std::size_t index = 0; index < question.choices.size(); ++index) {
        if (question.choices[index].name[0] == ascii::lower(event.letter())) return Answer{index};
    }
    return std::nullopt;
}

void Dialog::draw(Canvas& canvas, const Question& question, const std::string* typed) {
    has_been_drawn_ = true;
    const Rect screen = canvas.area();
    const int width = std::min(screen.width, 76);
    std::vector<std::string> rows;
    for (std::string_view rest = question.text; !rest.empty();) {
        const std::string_view paragraph = rest.substr(0, rest.find('\n'));
        std::ranges::move(canvas.wrapped(paragraph.empty() ? " " : paragraph, width - 4),
                          std::back_inserter(rows));
        rest.remove_prefix(std::min(paragraph.size() + 1, rest.size()));
    }
    const int choices = static_cast<int>(question.choices.size());
    const int height = std::min(static_cast<int>(rows.size()) + (typed != nullptr ? 19
                                                                 : choices > 0    ? choices + 4
                                                                                  : 3),
                                screen.height);
    Rect box{(screen.width - width) / 2, (screen.height - height) / 2, width, height};
    // A strip of a few columns at each side would show only scraps of what is beneath.
    if (box.x < 8) canvas.fill({0, box.y, screen.width, height}, Style::plain);
    canvas.fill(box, Style::bar);
    canvas.write(box.take_top(1).inset(2), question.title, Style::bar_key);
    draw_hints(canvas, box.take_bottom(1).inset(1),
               typed != nullptr ? "{Tab} completes  {↓ ↑} pick  {Enter} accepts  {Esc} cancels"
               : choices > 0    ? "{Esc} cancels"
                                : "{Esc} closes");
    box = box.inset(1);
    canvas.fill(box, Style::plain);
    box = box.inset(1);
    if (typed != nullptr) {
        canvas.write(box.take_bottom(1),
                     fmt::format("› {}_", canvas.tail_of(*typed, box.width - 3)), Style::strong);
    }
    Rect text = box.take_top(std::min(static_cast<int>(rows.size()) + 1,
                                      std::max(box.height - std::min(choices, 4), 1)));
    if (std::ssize(rows) > text.height) {
        canvas.write_right(text.take_bottom(1), "PgDn PgUp scroll", Style::dim);
    }
    first_row_ =
        std::clamp(first_row_, 0, std::max(static_cast<int>(rows.size()) - text.height, 0));
    for (int index = first_row_; index < std::ssize(rows) && text.height > 0; ++index) {
        canvas.write(text.take_top(1), rows[index]);
    }
    const int first = first_visible(choices, box.height, selected_);
    choice_rows_ = Rect{box}.take_top(choices);
    first_choice_y_ = box.y - first;
    for (int index = first; index < std::min(choices, first + box.height); ++index) {
        const Offer& choice = question.choices[index];
        const std::string name =
            typed != nullptr ? fmt::format(" {:16} ", canvas.tail_of(choice.name, box.width - 2))
                             : fmt::format(" {} ", choice.name[0]);
        const Rect rest = canvas.write(box.row(index - first), name,
                                       index == selected_ ? Style::marked : Style::heading);
        canvas.write(canvas.write(rest, " "), choice.phrase);
    }
}

FileDialog::FileDialog(ChooseFile request)
    : is_for_saving_{request.is_for_saving},
      question_{is_for_saving_ ? "Save" : "Open", std::move(request.prompt)},
      typed_{std::move(request.suggestion)} {
    list_names();
}

void FileDialog::list_names() {
    dialog_ = {};
    question_.choices.clear();
    for (std::string& path : paths_starting(typed_)) {
        question_.choices.push_back({"", Answer{}, std::move(path)});
    }
    for (const ShippedFile& program : shipped_programs()) {
        if (is_for_saving_ || !program.name.starts_with(typed_)) continue;
        question_.choices.push_back(
            {std::string{title_of(program)}, Answer{}, std::string{program.name}});
    }
}

std::optional<std::string> FileDialog::handle(const InputEvent& event) {
    using enum InputEvent::Kind;
    const std::vector<Offer>& names = question_.choices;
    if (event.kind == escape || event.is_control('C')) return "";
    const std::optional<std::size_t> selected = dialog_.select(event, names.size());
    if (selected) typed_ = names[*selected].name;
    if (selected && event.kind != click) return std::nullopt;
    if ((event.kind == enter || selected) && !typed_.empty() && !typed_.ends_with('/')) {
        return expanded_path(typed_);
    }
    constexpr std::size_t longest_path = 4096;
    if (event.kind == character || event.kind == paste) {
        typed_ += event.text.substr(0, std::min(event.text.find_first_of("\r\n"), longest_path));
    }
    if (event.kind == backspace) erase_last_character(typed_);
    if (event.is_control('U')) typed_.clear();
    if (event.kind == tab && !names.empty()) {
        typed_ = names[0].name;
        for (const Offer& other : names) {
            typed_.erase(std::ranges::mismatch(typed_, other.name).in1, typed_.end());
        }
    }
    list_names();
    return std::nullopt;
}

}  // namespace hp32
