#include "keypad/terminal/drawing/canvas.h"

#include <algorithm>
#include <array>

#include "emulator/text/text.h"

namespace hp32 {

namespace {

/// One ASCII character for each that is drawn with, so that pictures keep their shape.
std::string plain_picture(std::string_view character) {
    static constexpr auto stand_ins =
        std::to_array<std::pair<std::string_view, std::string_view>>({{"─━", "-"},
                                                                      {"│┃▌▐├", "|"},
                                                                      {"└", "`"},
                                                                      {"┼╭╮╰╯", "+"},
                                                                      {"█▙▛▜▟▚▞", "#"},
                                                                      {"▀▄▖▗▘▝", "="},

                                                                      {"▶›»", ">"},
                                                                      {"◀↵", "<"},
                                                                      {"●", "*"},
                                                                      {"○", "o"},
                                                                      {"…", "~"},
                                                                      {"░", ":"},
                                                                      {"▒", "+"},
                                                                      {"▓", "*"},
                                                                      {"▾", "v"},
                                                                      {"↰", "LS"},
                                                                      {"↱", "RS"},
                                                                      {"¹", "1"}});
    for (const auto& [symbols, plain] : stand_ins) {
        if (symbols.find(character) != std::string_view::npos) return std::string{plain};
    }
    return to_ascii(character);
}

bool is_superscript_digit(std::string_view character) {
    return std::string_view{"⁰¹³⁴⁵⁶⁷⁸⁹"}.find(character) != std::string_view::npos;
}

}  // namespace

Rect Rect::take_top(int rows) {
    rows = std::clamp(rows, 0, height);
    y += rows;
    height -= rows;
    return {x, y - rows, width, rows};
}

Rect Rect::take_bottom(int rows) {
    rows = std::clamp(rows, 0, height);
    height -= rows;
    return {x, y + height, width, rows};
}

Rect Rect::take_left(int columns) {
    columns = std::clamp(columns, 0, width);
    x += columns;
    width -= columns;
    return {x - columns, y, columns, height};
}

Rect Rect::take_right(int columns) {
    columns = std::clamp(columns, 0, width);
    width -= columns;
    return {x + width, y, columns, height};
}

Rect Rect::inset(int columns, int rows) const {
    return {x + columns, y + rows, std::max(width - 2 * columns, 0),
            std::max(height - 2 * rows, 0)};
}

Canvas::Canvas(int width, int height, bool unicode)
    : width_{width},
      height_{height},
      unicode_{unicode},
      cells_(static_cast<std::size_t>(width) * height) {}

std::string Canvas::row_text(int y) const {
    std::string text;
    for (int x = 0; x < width_; ++x) text += cell(x, y).glyph;
    return text;
}

std::string Canvas::shown_form(std::string_view text) const {
    std::string safe = printable(text);
    if (unicode_) return safe;
    std::string plain;
    for (std::string_view rest = safe; !rest.empty();) {
        const std::string_view character = take_character_text(rest);
        if (is_superscript_digit(character) &&
            (plain.size() < 2 || plain[plain.size() - 2] != '^')) {
            plain += '^';
        }
        plain += character.size() == 1 ? std::string{character} : plain_picture(character);
    }
    return plain;
}

int Canvas::width_of(std::string_view text) const {
    return static_cast<int>(text_width(shown_form(text)));
}

std::string_view Canvas::tail_of(std::string_view text, int width) const {
    text.remove_prefix(text.size() - std::min<std::size_t>(text.size(), 4L * std::max(width, 0)));
    while (!text.empty() && width_of(text) > width) take_character(text);
    return text;
}

ScreenCell& Canvas::clear_cell(int x, int y) {
    ScreenCell* cell = &cells_[y * width_ + x];
    if (cell->glyph.empty()) cell[-1].glyph = cell->glyph = " ";
    if (x + 1 < width_ && cell[1].glyph.empty()) cell[1].glyph = " ";
    return *cell;
}

Rect Canvas::write(Rect place, std::string_view text, Style style) {
    place.height = std::min(place.height, 1);
    if (place.height == 0 || place.y < 0 || place.y >= height_) return place;
    constexpr std::size_t most_bytes_a_cell = 12;
    const std::string shown =
        shown_form(text.substr(0, most_bytes_a_cell * (std::max(place.width, 0) + 1)));
    ScreenCell* last = nullptr;
    for (std::string_view rest = shown; !rest.empty();) {
        const std::string_view character = take_character_text(rest);
        const int columns = static_cast<int>(text_width(character));
        if (columns == 0 && last != nullptr && last->glyph.size() < most_bytes_a_cell / 2) {
            last->glyph += character;
        }
        if (columns == 0) continue;
        if (columns > place.width || place.x + columns > width_) break;
        const int x = place.take_left(columns).x;
        if (x < 0) continue;
        last = &clear_cell(x, place.y);
        if (columns == 2) clear_cell(x + 1, place.y) = {"", style};
        *last = {std::string{character}, style};
    }
    return place;
}

void Canvas::write_centred(Rect place, std::string_view text, Style style) {
    place.take_left((place.width - width_of(text)) / 2);
    write(place, text, style);
}

void Canvas::write_right(Rect place, std::string_view text, Style style) {
    write(place.take_right(width_of(text)), text, style);
}

std::vector<std::string> Canvas::wrapped(std::string_view text, int width) const {
    constexpr std::size_t most_rows = 200;
    std::vector<std::string> rows;
    while (!text.empty() && rows.size() < most_rows) {
        const std::string_view word =
            text.substr(0, std::min<std::size_t>(text.find(' '), 4L * std::max(width, 1)));
        text.remove_prefix(word.size() + (text.substr(word.size()).starts_with(' ') ? 1 : 0));
        if (rows.empty() || width_of(rows.back()) + 1 + width_of(word) > width) {
            rows.emplace_back(word);
        } else {
            rows.back().append(" ").append(word);
        }
    }
    return rows;
}

int Canvas::write_wrapped(Rect place, std::string_view text, Style style) {
    int used = 0;
    for (const std::string& row : wrapped(text, place.width)) write(place.row(used++), row, style);
    return std::min(used, place.height);
}

void Canvas::fill(Rect place, Style style, std::string_view glyph) {
    const ScreenCell filler{shown_form(glyph), style};
    for (int y = std::max(place.y, 0); y < std::min(place.y + place.height, height_); ++y) {
        for (int x = std::max(place.x, 0); x < std::min(place.x + place.width, width_); ++x) {
            clear_cell(x, y) = filler;
        }
    }
}

Rect Canvas::heading(Rect pane, std::string_view title, std::string_view note) {
    Rect rest = write(write(pane.take_top(1), title, Style::heading), " ");
    if (!note.empty()) rest = write(write(rest, note, Style::dim), " ");
    fill(rest, Style::dim, "─");
    return pane;
}

namespace {

std::string hints_that_fit(const Canvas& canvas, std::string hints, int width) {
    constexpr std::string_view gap = "  ";
    const auto braces = [&] { return 2 * std::ranges::count(hints, '{'); };
    while (canvas.width_of(hints) - braces() > width && hints.find(gap) != std::string::npos) {
        const std::size_t last = hints.rfind(gap);
        const std::size_t before = last == 0 ? std::string::npos : hints.rfind(gap, last - 1);
        if (before == std::string::npos) return hints.substr(last + gap.size());
        hints.erase(before, last - before);
    }
    return hints;
}

}  // namespace

void draw_hints(Canvas& canvas, Rect row, std::string_view hints) {
    canvas.fill(row, Style::bar);
    row.take_left(1);
    const std::string fitted = hints_that_fit(canvas, std::string{hints}, row.width);
    hints = fitted;
    for (bool is_key = false; !hints.empty(); is_key = !is_key) {
        const std::string_view part = hints.substr(0, hints.find(is_key ? '}' : '{'));
        row = canvas.write(row, part, is_key ? Style::bar_key : Style::bar);
        hints.remove_prefix(std::min(part.size() + 1, hints.size()));
    }
}

}  // namespace hp32
