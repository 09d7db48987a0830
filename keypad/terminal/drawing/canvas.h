#pragma once

#include <algorithm>
#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace hp32 {

/// What a cell is for. The terminal chooses colours, or plain attributes where it has none.
enum class Style : std::uint8_t {
    plain,
    dim,
    heading,
    strong,
    marked,
    cursor,
    changed,
    comment,
    error,
    good,
    bar,
    bar_key,
    body,
    body_edge,
    brand,
    lcd,
    lcd_faint,
    key,
    key_edge,
    key_lit,
    left_key,
    right_key,
    left_legend,
    right_legend,
    letter,
    curve,
    area,
    /// `disc_colours` of each follow.
    disc,
    disc_label = disc + 7,
    end = disc_label + 7,
};

inline constexpr int disc_colours = 7;

/// The colour of a disc, as `Style::disc` or `Style::disc_label`.
constexpr Style disc_style(Style first, int disc) {
    return static_cast<Style>(static_cast<int>(first) + (disc - 1) % disc_colours);
}

/// A rectangle of cells. The `take_` functions cut a part off it, never more than there is.
struct Rect {
    int x = 0;
    int y = 0;
    int width = 0;
    int height = 0;

    Rect take_top(int rows);
    Rect take_bottom(int rows);
    Rect take_left(int columns);
    Rect take_right(int columns);
    [[nodiscard]] Rect inset(int columns, int rows = 0) const;
    /// Empty if there is no such row.
    [[nodiscard]] Rect row(int index) const {
        return {x, y + index, width, index >= 0 && index < height ? 1 : 0};
    }
    [[nodiscard]] bool contains(int column, int line) const {
        return column >= x && column < x + width && line >= y && line < y + height;
    }
};

/// The last of `items`, one for each row of `pane`.
template <class Item>
std::span<const Item> last_that_fit(const std::vector<Item>& items, Rect pane) {
    return std::span{items}.last(std::min<std::size_t>(items.size(), pane.height));
}

struct ScreenCell {
    /// One character with its accents; empty under the right half of a wide one.
    std::string glyph = " ";
    Style style = Style::plain;
};

/// The screen as a grid. Whatever text it is given, no control character gets in.
class Canvas {
  public:
    Canvas(int width, int height, bool unicode);

    [[nodiscard]] Rect area() const { return {0, 0, width_, height_}; }
    [[nodiscard]] bool is_unicode() const { return unicode_; }
    [[nodiscard]] const ScreenCell& cell(int x, int y) const { return cells_[y * width_ + x]; }
    [[nodiscard]] std::string row_text(int y) const;

    /// Writes as much as fits in the first row of `place`, and gives the rest of that row.
    Rect write(Rect place, std::string_view text, Style style = Style::plain);
    void write_centred(Rect place, std::string_view text, Style style);
    void write_right(Rect place, std::string_view text, Style style);
    /// Breaks at spaces, and gives the rows used.
    int write_wrapped(Rect place, std::string_view text, Style style = Style::plain);
    void fill(Rect place, Style style, std::string_view glyph = " ");
    /// Titles a pane, and gives the rows beneath.
    Rect heading(Rect pane, std::string_view title, std::string_view note = "");

    [[nodiscard]] int width_of(std::string_view text) const;
    /// As much of the end of `text` as fits.
    [[nodiscard]] std::string_view tail_of(std::string_view text, int width) const;
    [[nodiscard]] std::vector<std::string> wrapped(std::string_view text, int width) const;

  private:
    [[nodiscard]] std::string shown_form(std::string_view text) const;
    /// A cell to write in. If it held half of a wide character, the other half is blanked.
    ScreenCell& clear_cell(int x, int y);

    int width_;
    int height_;
    bool unicode_;
    std::vector<ScreenCell> cells_;
};

/// Draws a bar of hints. Text between braces is a key, and stands out. Two spaces part the hints.
/// Those that do not fit are left out whole, but for the last, which is the way out.
void draw_hints(Canvas& canvas, Rect row, std::string_view hints);

}  // namespace hp32
