#include "keypad/terminal/panes/register_panes.h"

#include <fmt/format.h>

#include <algorithm>

#include "emulator/instructions/memory_use.h"
#include "emulator/instructions/storage.h"

namespace hp32 {

namespace {

struct Chip {
    std::string text;
    Style style = Style::plain;
};

/// Puts chips side by side in rows of `width`.
std::vector<std::vector<Chip>> flowed(const Canvas& canvas, const std::vector<Chip>& chips,
                                      int width) {
    std::vector<std::vector<Chip>> rows;
    int used = 0;
    for (const Chip& chip : chips) {
        const int needed = canvas.width_of(chip.text);
        if (rows.empty() || used + needed > width) {
            rows.emplace_back();
            used = 0;
        }
        rows.back().push_back(chip);
        used += needed + 1;
    }
    return rows;
}

void draw_chips(Canvas& canvas, Rect row, const std::vector<Chip>& chips) {
    for (const Chip& chip : chips) {
        row = canvas.write(canvas.write(row, chip.text, chip.style), " ");
    }
}

/// The variables that are not zero, have just changed or are watched.
std::vector<Chip> variable_chips(const Machine& machine, Register pointed, const Machine* earlier,
                                 const Breakpoints* breakpoints) {
    std::vector<Chip> chips;
    for (Register number{1}; number <= last_register; ++number) {
        const Number value = machine.variables[number];
        const bool has_changed = earlier != nullptr && earlier->variables[number] != value;
        const bool is_watched = breakpoints != nullptr && breakpoints->variables[number];
        if (value.is_zero() && !has_changed && !is_watched) continue;
        chips.push_back(
            {fmt::format("{}{}={}", is_watched ? "●" : "", register_name(number), to_text(value)),
             has_changed         ? Style::changed
             : number == pointed ? Style::cursor
                                 : Style::plain});
    }
    return chips;
}

}  // namespace

Rect draw_stack(Canvas& canvas, Rect pane, const Machine& machine, const Machine* earlier) {
    constexpr auto levels =
        std::to_array<std::pair<std::string_view, Number Stack::*>>({{"T", &Stack::t},
                                                                     {"Z", &Stack::z},
                                                                     {"Y", &Stack::y},
                                                                     {"X", &Stack::x},
                                                                     {"LASTx", &Stack::last_x}});
    pane = canvas.heading(pane, "Stack", machine.stack.lift_enabled ? "" : "no lift");
    for (const auto& [name, level] : levels) {
        const Number value = machine.stack.*level;
        const bool has_changed = earlier != nullptr && earlier->stack.*level != value;
        const Rect row = canvas.write(pane.take_top(1), fmt::format("{:5} ", name), Style::dim);
        const std::string text =
            earlier != nullptr ? to_text(value) : value_text(value, machine.modes);
        const Style style = has_changed   ? Style::changed
                            : name == "X" ? Style::strong
                                          : Style::plain;
        canvas.write(row,
                     canvas.width_of(text) > row.width
                         ? text.substr(0, std::max(row.width - 1, 0)) + "…"
                         : text,
                     style);
    }
    return pane;
}

Rect draw_variables(Canvas& canvas, Rect pane, int most_rows, const Calculator& calculator,
                    const Machine* earlier, const Breakpoints* breakpoints) {
    const Machine& machine = calculator.machine();
    const Register pointed = indexed(machine, calculator.model().last_indirect);
    const std::vector<Chip> chips = variable_chips(machine, pointed, earlier, breakpoints);
    const std::string note = pointed != no_register
                                 ? fmt::format("(i)→{}", register_name(pointed))
                                 : bytes_text(free_memory(machine, calculator.program())) + " free";
    const auto rows = flowed(canvas, chips, pane.width);
    const int count = std::clamp(static_cast<int>(rows.size()), 1, std::max(most_rows, 1));
    // The mark for those left out stands in the heading, where it hides no digit.
    pane = canvas.heading(pane, count < std::ssize(rows) ? "Variables…" : "Variables", note);
    const Rect place = pane.take_top(count);
    if (rows.empty()) canvas.write(place, "all zero", Style::dim);
    // Of more than fit, the rows up to one that has changed are shown.
    const auto changed = std::ranges::find_if(rows, [](const std::vector<Chip>& row) {
        return std::ranges::count(row, Style::changed, &Chip::style) > 0;
    });
    const int first = changed == rows.end()
                          ? 0
                          : std::max(static_cast<int>(changed - rows.begin()) - count + 1, 0);
    for (int row = 0; row < count && first + row < std::ssize(rows); ++row) {
        draw_chips(canvas, place.row(row), rows[first + row]);
    }
    return pane;
}

std::string returns_note(const Calculator& calculator) {
    return fmt::format("{} of {}", calculator.machine().returns.depth,
                       calculator.model().return_levels);
}

Rect draw_returns(Canvas& canvas, Rect pane, const Calculator& calculator) {
    pane = canvas.heading(pane, "Returns", returns_note(calculator));
    std::string text;
    for (const Address address : calculator.machine().returns.pending()) {
        const bool is_search = address == ReturnStack::to_search;
        text += (is_search ? calculator.machine().search.solving() ? "SOLVE" : "∫FN"
                           : calculator.program().line_name(address)) +
                " ";
    }
    while (canvas.width_of(text) > pane.width + 1 && text.find(' ') + 1 < text.size()) {
        text = "…" + text.substr(text.find(' ') + 1);
    }
    canvas.write(pane.take_top(1), text.empty() ? "none" : text,
                 text.empty() ? Style::dim : Style::plain);
    return pane;
}

void draw_tape(Canvas& canvas, Rect pane, const std::vector<std::string>& tape) {
    pane = canvas.heading(pane, "Tape");
    std::vector<Chip> chips;
    chips.reserve(tape.size());
    for (const std::string& text : tape) {
        chips.push_back({text, &text == &tape.back() ? Style::strong : Style::plain});
    }
    const auto rows = flowed(canvas, chips, pane.width);
    const int first = std::max(static_cast<int>(rows.size()) - pane.height, 0);
    for (int row = first; row < std::ssize(rows); ++row) {
        draw_chips(canvas, pane.row(row - first), rows[row]);
    }
}

}  // namespace hp32
