#include "keypad/terminal/panes/faceplate.h"

#include <algorithm>

#include "keypad/terminal/drawing/pixels.h"
#include "keypad/terminal/panes/dot_font.h"

namespace hp32 {

namespace {

/// A legend short enough for its key, in ASCII too.
std::string legend_text(const Canvas& canvas, std::string_view legend) {
    static constexpr auto short_forms =
        std::to_array<std::pair<std::string_view, std::string_view>>({{"√x", "SQRT"},
                                                                      {"10ˣ", "10x"},
                                                                      {"ˣ√y", "xrt"},
                                                                      {"x̄,ȳ", "mean"},
                                                                      {"s,σ", "sdev"},
                                                                      {"→θ,r", ">pol"},
                                                                      {"→y,x", ">rec"},
                                                                      {"SOLVE/∫", "SOLVE"},
                                                                      {"∫", "INTEG"},
                                                                      {"Σ-", "SUM-"},
                                                                      {"R↑", "R^"},
                                                                      {"▼", "SST"},
                                                                      {"▲", "BST"},
                                                                      {"P↔RECT", "P-RECT"},
                                                                      {"H↔HMS", "H-HMS"},
                                                                      {"D↔RAD", "D-RAD"}});
    if (canvas.is_unicode()) return std::string{legend};
    for (const auto& [own, plain] : short_forms) {
        if (own == legend) return std::string{plain};
    }
    constexpr std::string_view arrow = "→";
    return legend.starts_with(arrow) ? ">" + std::string{legend.substr(arrow.size())}
                                     : std::string{legend};
}

void draw_legends(Canvas& canvas, Rect row, const KeyView& cap) {
    const std::string left = legend_text(canvas, cap.left_legend);
    const std::string right = legend_text(canvas, cap.right_legend);
    const int width = canvas.width_of(left) + canvas.width_of(right);
    const int gap = right.empty() ? 0 : std::clamp(row.width - 3 - width, 1, 2);
    row.take_left((row.width - width - gap + (right.empty() ? 0 : 1)) / 2);
    row.width += 1;
    row = canvas.write(row, left, Style::left_legend);
    row.take_left(gap);
    canvas.write(row, right, Style::right_legend);
}

void draw_key(Canvas& canvas, Rect slot, const KeyView& cap, bool lit) {
    draw_legends(canvas, slot.row(0), cap);
    std::string text = legend_text(canvas, cap.legend);
    Style style = Style::key;
    if (cap.role == KeyView::Role::left_shift || cap.role == KeyView::Role::right_shift) {
        style = cap.role == KeyView::Role::left_shift ? Style::left_key : Style::right_key;
        if (canvas.is_unicode()) text = style == Style::left_key ? "↰" : "↱";
    }
    if (cap.role == KeyView::Role::run_stop) text += " \\";
    if (cap.role == KeyView::Role::cancel) text += " Esc";

    const bool is_wide_letter = cap.letter.size() > 1;
    Rect face = slot.row(1).inset(1);
    if (is_wide_letter && slot.height < 3) face.take_right(1);
    canvas.fill(face, lit ? Style::key_lit : style);
    canvas.write_centred(face, text, lit ? Style::key_lit : style);
    if (canvas.is_unicode()) canvas.fill(slot.row(2).inset(1), Style::key_edge, "▀");
    if (cap.letter.empty()) return;
    const Rect corner{face.x + face.width, slot.y + 1, 3, 1};
    canvas.write(is_wide_letter && slot.height == 3 ? Rect{corner.x - 1, slot.y + 2, 3, 1} : corner,
                 cap.letter, Style::letter);
}

void draw_annunciators(Canvas& canvas, Rect row, const DisplayView& display, Family family) {
    for (std::string_view name : display.annunciators) {
        if (name == "LS") name = family == Family::hp32s && !canvas.is_unicode() ? "SHIFT" : "↰";
        if (name == "RS") name = "↱";
        row = canvas.write(canvas.write(row, name, Style::lcd_faint), " ", Style::lcd_faint);
    }
}

/// Gives false, drawing nothing, if the text is too wide or has a character that the font lacks.
bool draw_dots(Canvas& canvas, Rect place, const DisplayView& display) {
    std::vector<const DotGlyph*> glyphs;
    int width = -1;
    for (std::string_view rest = display.text; !rest.empty();
         rest.remove_prefix(glyphs.back()->character.size())) {
        const auto* glyph = std::ranges::find_if(
            dot_font, [&](const DotGlyph& known) { return rest.starts_with(known.character); });
        if (glyph == dot_font.end()) return false;
        glyphs.push_back(glyph);
        width += glyph->width + 1;
    }
    if (width > place.width) return false;
    Pixels pixels{place};
    int x = display.is_right_aligned ? place.width - width : 0;
    for (const DotGlyph* glyph : glyphs) {
        for (int dot = 0; dot < 8 * glyph->width; ++dot) {
            const int row = dot / glyph->width;
            const int column = dot % glyph->width;
            if (((glyph->rows[row] >> (glyph->width - 1 - column)) & 1) != 0) {
                pixels.fill({2 * (x + column), row, 2, 1}, Style::lcd);
            }
        }
        x += glyph->width + 1;
    }
    pixels.draw_on(canvas);
    return true;
}

void draw_menu(Canvas& canvas, const Layout& layout, const DisplayView& display) {
    const int row = layout.lcd.height - 2;
    canvas.write(layout.lcd.inset(1).row(row), display.text, Style::lcd);
    for (std::size_t index = 0; index < soft_key_count; ++index) {
        const std::string_view label = display.menu[index];
        if (label.empty()) continue;
        canvas.write_centred(layout.soft_slot(index).row(row), label, Style::lcd);
        canvas.write_centred(layout.soft_slot(index).row(row + 1), "▾", Style::lcd_faint);
    }
}

void draw_display(Canvas& canvas, const Layout& layout, const DisplayView& display, Family family) {
    canvas.fill(layout.lcd, Style::lcd_faint);
    Rect glass = layout.lcd.inset(1);
    draw_annunciators(canvas, glass.take_top(1), display, family);
    if (!display.menu.empty()) return draw_menu(canvas, layout, display);
    // Under the dots the text stands once more, to be copied or read aloud.
    const bool has_dots =
        layout.large && canvas.is_unicode() && draw_dots(canvas, Rect{glass}.take_top(4), display);
    const Rect row = glass.row(has_dots ? 4 : layout.large ? 2 : 0).inset(has_dots ? 0 : 2);
    const Style style = has_dots ? Style::lcd_faint : Style::lcd;
    display.is_right_aligned ? canvas.write_right(row, display.text, style)
                             : static_cast<void>(canvas.write(row, display.text, style));
}

}  // namespace

void draw_faceplate(Canvas& canvas, const Layout& layout, const KeypadView& view) {
    canvas.fill(layout.body, Style::body);
    canvas.write(canvas.write(layout.brand, "hp32", Style::brand),
                 view.is_scratch ? "  SCRATCH: not kept" : "  RPN SCIENTIFIC", Style::body);
    canvas.write_right(layout.brand, view.model, Style::brand);
    draw_display(canvas, layout, view.display, view.family);
    for (const KeyView& key : faceplate_view(view.family)) {
        const Rect slot = layout.keys[static_cast<std::size_t>(key.key)];
        if (slot.height > 0) draw_key(canvas, slot, key, view.lit_key == key.key);
    }
}

}  // namespace hp32
