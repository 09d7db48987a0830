#include "keypad/terminal/screens/help_screen.h"

#include <fmt/format.h>

#include <algorithm>

#include "emulator/calculator/keyboard/keystrokes.h"
#include "emulator/instructions/lookup.h"
#include "emulator/listing/syntax/spelling.h"

namespace hp32 {

namespace {

struct Topic {
    std::string name;
    std::string text;
};

std::vector<Topic> keypad_topics() {
    return {{"XEQ H, SIN, x<>y",
             "Type a name in either case and end it with a space. Tab completes it."},
            {"0-9 . + - * /", "These act at once, and so does the letter after STO, RCL or XEQ."},
            {"Enter  Backspace", "ENTER and ←."},
            {"\\   Esc   ↓ ↑", "R/S, C, and ▼ ▲. R/S or C also stops a running program."},
            {"Mouse, F1-F6", "Click any key. F1 to F6 are the top row, under a menu's items."},
            {"← →  PgUp PgDn", "Scroll a long display; scroll the listing."},
            {"PRGM, MEM, CLEAR",
             "Program entry and the menus. Type a menu item's name too: CLEAR ALL."},
            {"EQN", "The equation list. Type P*V=N*R*T and Enter, then SOLVE P or INTEG V."},
            {"Paste", "A listing goes into memory, and a key script is played."},
            {"Ctrl-Z  Ctrl-Y", "Undo and redo any key. Or type undo, redo."},
            {"Ctrl-O  Ctrl-S", "Open a listing or a shipped program; save one. Or open, save."},
            {"Ctrl-D", "The debugger, which steps backwards too. Or debug."},
            {"Ctrl-T", "The Towers of Hanoi visualiser. Or hanoi."},
            {"Ctrl-G", "The graph of the last SOLVE or ∫. Or graph."},
            {"Ctrl-N", "Change the model, keeping memory. Or model."},
            {"Ctrl-Q  Ctrl-C", "Quit. Or quit, OFF."},
            {"", ""}};
}

Topic function_topic(Op function, Family family) {
    const Spec& row = spec(function);
    std::string keys;
    for (const Keystroke& press : keystrokes_for(function, family)) {
        keys += fmt::format("{}{}", keys.empty() ? "" : " ", press.meaning);
    }
    const std::string_view typed = ascii_name(function);
    return {typed == row.name ? std::string{typed} : fmt::format("{}  {}", row.name, typed),
            keys.find(' ') == std::string::npos ? std::string{row.help}
                                                : fmt::format("{} [{}]", row.help, keys)};
}

std::vector<Topic> topics_matching(const std::string& filter, const Model& model) {
    std::vector<Topic> topics = keypad_topics();
    for (const Op function : all_ops()) {
        if (model_has(model, function) && spec(function).operand < OperandKind::number) {
            topics.push_back(function_topic(function, model.family));
        }
    }
    const std::string wanted = fold_spelling(filter);
    const auto has = [&](const std::string& text) {
        return fold_spelling(text).find(wanted) != std::string::npos;
    };
    std::erase_if(topics, [&](const Topic& topic) { return !has(topic.name) && !has(topic.text); });
    std::stable_partition(topics.begin(), topics.end(),
                          [&](const Topic& topic) { return has(topic.name); });
    return topics;
}

}  // namespace

bool HelpScreen::handle(const Event& event) {
    using Kind = Event::Kind;
    if (event.kind == Kind::escape || event.kind == Kind::enter ||
        (filter_.empty() && (event.is('?') || event.is('q')))) {
        return false;
    }
    if (event.kind == Kind::character) filter_ += event.character;
    if (event.kind == Kind::backspace) erase_last_character(filter_);
    if (event.kind == Kind::character || event.kind == Kind::backspace ||
        event.kind == Kind::home) {
        first_row_ = 0;
    }
    if (event.kind == Kind::up || event.kind == Kind::page_up) {
        first_row_ -= event.kind == Kind::up ? 1 : page_;
    }
    if (event.kind == Kind::down || event.kind == Kind::page_down) {
        first_row_ += event.kind == Kind::down ? 1 : page_;
    }
    return true;
}

void HelpScreen::draw(Canvas& canvas) {
    constexpr int name_width = 18;
    Rect area = canvas.area();
    draw_hints(canvas, area.take_bottom(1),
               "Type to search  {↓ ↑ PgDn PgUp} scroll to every function  {Esc} back");
    area = canvas.heading(area.inset(1), "Help",
                          filter_.empty() ? std::string{model_.title} : "on " + filter_);
    std::vector<Topic> rows;
    for (const Topic& topic : topics_matching(filter_, model_)) {
        std::string name = topic.name;
        for (std::string& part :
             canvas.wrapped(topic.text.empty() ? " " : topic.text, area.width - name_width)) {
            rows.push_back({std::exchange(name, ""), std::move(part)});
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
