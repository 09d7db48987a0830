#include "keypad/terminal/screens/help_screen.h"

#include "emulator/text/text.h"
#include "keypad/terminal/input/bindings.h"

namespace hp32 {

bool HelpScreen::handle(const InputEvent& event) {
    using enum InputEvent::Kind;
    if (event.kind == escape || event.kind == enter ||
        (filter_.empty() && (event.letter() == '?' || event.letter() == 'q'))) {
        return false;
    }
    if (event.kind == character) filter_ += event.text;
    if (event.kind == backspace) erase_last_character(filter_);
    if (event.kind == character || event.kind == backspace || event.kind == home) first_row_ = 0;
    first_row_ += event.rows_scrolled(page_);
    return true;
}

void HelpScreen::draw(Canvas& canvas, const Model& model) {
    constexpr int name_width = 18;
    Rect area = canvas.area();
    draw_hints(canvas, area.take_bottom(1),
               "Type to search  {↓ ↑ PgDn PgUp} scroll to every function  {Esc} back");
    area = canvas.heading(area.inset(1), "Help",
                          filter_.empty() ? std::string{model.title} : "on " + filter_);
    std::vector<HelpTopic> rows;
    for (HelpTopic& topic : help_view(filter_, model, key_topics(beneath_))) {
        for (std::string& part : canvas.wrapped(topic.text, area.width - name_width)) {
            rows.push_back({std::exchange(topic.name, ""), std::move(part)});
        }
    }
    page_ = std::max(area.height - 1, 1);
    first_row_ =
        std::clamp(first_row_, 0, std::max(static_cast<int>(rows.size()) - area.height, 0));
    for (int index = first_row_; index < std::ssize(rows) && area.height > 0; ++index) {
        Rect row = area.take_top(1);
        canvas.write(row.take_left(name_width), rows[index].name, Style::heading);
        canvas.write(row, rows[index].text);
    }
}

}  // namespace hp32
