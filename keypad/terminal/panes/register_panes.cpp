#include "keypad/terminal/panes/register_panes.h"

#include <fmt/format.h>

#include <algorithm>

namespace hp32 {
namespace {

std::string variable_text(const RegisterView& variable) {
    return fmt::format("{}{}={}", variable.is_watched ? "●" : "", variable.name, variable.value);
}

/// Puts variables side by side in rows of `width`.
std::vector<std::vector<RegisterView>> flowed(const Canvas& canvas,
                                              const std::vector<RegisterView>& variables,
                                              int width) {
    std::vector<std::vector<RegisterView>> rows;
    int used = 0;
    for (const RegisterView& variable : variables) {
        const int needed = canvas.width_of(variable_text(variable));
        if (rows.empty() || used + needed > width) {
            rows.emplace_back();
            used = 0;
        }
        rows.back().push_back(variable);
        used += needed + 1;
    }
    return rows;
}

/// Text that is too long ends in a mark, so that no number seems to be another.
void write_or_mark(Canvas& canvas, Rect row, const std::string& text, Style style) {
    canvas.write(row, text, style);
    if (canvas.width_of(text) > row.width) canvas.write_right(row, "…", style);
}

}  // namespace

Rect draw_stack(Canvas& canvas, Rect pane, const RegistersView& view) {
    pane = canvas.heading(pane, "Stack", view.lifts ? "" : "no lift");
    for (const RegisterView& level : view.stack) {
        write_or_mark(canvas,
                      canvas.write(pane.take_top(1), fmt::format("{:5} ", level.name), Style::dim),
                      level.value,
                      level.has_changed   ? Style::changed
                      : level.name == "X" ? Style::strong
                                          : Style::plain);
    }
    return pane;
}

Rect draw_variables(Canvas& canvas, Rect pane, int most_rows, const RegistersView& view) {
    const auto rows = flowed(canvas, view.variables, pane.width);
    const int count = std::clamp(static_cast<int>(rows.size()), 1, std::max(most_rows, 1));
    // The mark for those left out stands in the heading, where it hides no digit.
    const std::string title = fmt::format("{}{}", pane.width < 30 ? "Vars" : "Variables",
                                          count < std::ssize(rows) ? "…" : "");
    pane = canvas.heading(pane, title,
                          fmt::format("{} free{}{}", view.free_bytes,
                                      view.indexed.empty() ? "" : " (i)→", view.indexed));
    const Rect place = pane.take_top(count);
    if (rows.empty()) canvas.write(place, "all zero", Style::dim);
    // Of more than fit, the rows up to one that has changed are shown.
    const auto changed = std::ranges::find_if(
        rows, [](const auto& row) { return std::ranges::any_of(row, &RegisterView::has_changed); });
    const int first = changed == rows.end()
                          ? 0
                          : std::max(static_cast<int>(changed - rows.begin()) - count + 1, 0);
    for (int index = 0; index < count && first + index < std::ssize(rows); ++index) {
        Rect row = place.row(index);
        for (const RegisterView& variable : rows[first + index]) {
            const Style style = variable.has_changed  ? Style::changed
                                : variable.is_indexed ? Style::cursor
                                                      : Style::plain;
            row = canvas.write(canvas.write(row, variable_text(variable), style), " ");
        }
    }
    return pane;
}

std::string returns_note(const RegistersView& view) {
    return fmt::format("{} of {}", view.returns.size(), view.return_levels);
}

Rect draw_returns(Canvas& canvas, Rect pane, const RegistersView& view) {
    pane = canvas.heading(pane, "Returns", returns_note(view));
    std::string text;
    for (const std::string& line : view.returns) text += line + " ";
    while (canvas.width_of(text) > pane.width + 1 && text.find(' ') + 1 < text.size()) {
        text = "…" + text.substr(text.find(' ') + 1);
    }
    canvas.write(pane.take_top(text.empty() ? 0 : 1), text);
    return pane;
}

void draw_tape(Canvas& canvas, Rect pane, const std::vector<TapeRow>& tape) {
    pane = canvas.heading(pane, "Tape");
    pane.width = std::min(pane.width, 40);
    for (const TapeRow& row : last_that_fit(tape, pane)) {
        Rect place = pane.take_top(1);
        const Style style = &row == &tape.back() ? Style::strong
                            : row.is_input       ? Style::dim
                                                 : Style::plain;
        const int width = canvas.width_of(row.text);
        const int operation_width = std::max(canvas.width_of(row.operation), 6) + 1;
        place.take_left(
            std::clamp(place.width - operation_width - width, 0, std::max(16 - width, 0)));
        write_or_mark(canvas, place,
                      row.operation.empty() ? row.text : row.text + " " + row.operation, style);
    }
}

}  // namespace hp32
