#include "keypad/terminal/panes/listing_pane.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>

namespace hp32 {
namespace {

/// A line, or a comment row above or below it.
struct ListingRow {
    const LineView* line = nullptr;
    std::string comment{};
    bool is_line = false;
};

std::string code_text(const LineView& line) {
    return fmt::format("{}{:7} ", line.name.empty() ? "" : " ", line.instruction);
}

/// A shade and a count, which has a letter for thousands or more.
void draw_heat(Canvas& canvas, Rect place, const LineView& line) {
    constexpr std::array<std::string_view, 5> shades{" ", "░", "▒", "▓", "█"};
    Steps count = line.count;
    std::string_view units = " kMGT";
    for (; count >= 10'000 && units.size() > 1; count /= 1000) units.remove_prefix(1);
    if (line.count > 0) canvas.write_right(place, fmt::format("{}{}", count, units[0]), Style::dim);
    canvas.write(place, shades[line.heat], Style::curve);
}

void add_rows(std::vector<ListingRow>& rows, const Canvas& canvas, Rect pane, const LineView& line,
              bool is_focus) {
    const auto add_comment = [&](const std::string& text, std::size_t most) {
        std::vector<std::string> parts = canvas.wrapped(text, pane.width - 2);
        if (parts.size() > most && most > 0) parts[most - 1] += "…";
        parts.resize(std::min(parts.size(), most));
        for (std::string& part : parts) rows.push_back({&line, std::move(part)});
        return parts.size();
    };
    std::size_t spare = pane.height < 6 ? 0 : pane.height / 3;
    // From a row that is too long for the pane to the end of its sentence, the text is broken
    // afresh.
    std::string paragraph;
    for (const std::string& remark : line.heading) {
        paragraph += (paragraph.empty() ? "" : " ") + remark;
        const bool stands_alone = paragraph == remark && canvas.width_of(remark) <= pane.width - 2;
        if (stands_alone || remark.ends_with('.') || &remark == &line.heading.back()) {
            spare -= add_comment(std::exchange(paragraph, ""), spare);
        }
    }
    const int room = pane.width - 1 - canvas.width_of(line.name + code_text(line));
    const bool fits = canvas.width_of(line.comment) <= room;
    const bool goes_below = !fits && is_focus && pane.height > 2;
    const std::string start =
        fits || goes_below || room < 2 ? "" : canvas.wrapped(line.comment, room - 1)[0];
    rows.push_back({&line,
                    fits                            ? line.comment
                    : goes_below                    ? ""
                    : canvas.width_of(start) < room ? start + "…"
                                                    : "…",
                    true});
    if (goes_below) add_comment(line.comment, pane.height / 2);
}

void draw_line(Canvas& canvas, Rect place, const ListingRow& row, const ListingView& view) {
    const LineView& line = *row.line;
    const Style style = line.address == view.current ? Style::marked
                        : line.address == view.focus ? Style::cursor
                                                     : Style::plain;
    const auto or_marked = [&](Style own) { return style == Style::plain ? own : style; };
    canvas.fill(place, style);
    place = line.has_breakpoint
                ? canvas.write(place, "●", or_marked(Style::error))
                : canvas.write(place, line.address == view.current ? "▶" : " ", style);
    place = canvas.write(place, line.name, or_marked(Style::dim));
    place = canvas.write(place, code_text(line),
                         or_marked(line.is_label ? Style::strong : Style::plain));
    canvas.write(place, row.comment, or_marked(Style::comment));
}

}  // namespace

int first_visible(int count, int height, int focus) {
    return std::clamp(focus - (height - 1) / 2, 0, std::max(count - height, 0));
}

std::vector<Address> draw_listing(Canvas& canvas, Rect pane, const ListingView& view) {
    const Rect margin = pane.take_left(view.heat_remarks.empty() ? 0 : 6);
    std::vector<ListingRow> rows;
    for (const LineView& line : view.lines) {
        add_rows(rows, canvas, pane, line, line.address == view.focus);
    }
    const auto focus = std::ranges::find_if(rows, [&](const ListingRow& row) {
        return row.is_line && row.line->address == view.focus;
    });
    const int first = first_visible(static_cast<int>(rows.size()), pane.height,
                                    static_cast<int>(focus - rows.begin()));
    std::vector<Address> addresses;
    for (int index = 0; index < pane.height && first + index < std::ssize(rows); ++index) {
        const ListingRow& row = rows[first + index];
        addresses.push_back(row.line->address);
        if (row.is_line) {
            draw_heat(canvas, margin.row(index), *row.line);
            draw_line(canvas, pane.row(index), row, view);
        } else {
            canvas.write(canvas.write(pane.row(index), " "), row.comment, Style::comment);
        }
    }
    return addresses;
}

}  // namespace hp32
