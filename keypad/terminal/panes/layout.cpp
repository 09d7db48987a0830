#include "keypad/terminal/panes/layout.h"

#include <algorithm>

namespace hp32 {

namespace {

constexpr int key_rows = 7;

void place_keys(Layout& layout, Rect area, int row_height, Family family) {
    for (const KeyView& key : faceplate_view(family)) {
        const int columns = key.row < 3 ? 6 : 5;
        const int left = (area.width * key.column + columns - 1) / columns;
        const int right = (area.width * (key.column + key.columns) + columns - 1) / columns;
        layout.keys[static_cast<std::size_t>(key.key)] = {
            area.x + left, area.y + key.row * row_height, right - left, row_height};
    }
}

}  // namespace

Rect Layout::soft_slot(std::size_t index) const {
    const Rect inner = lcd.inset(large ? 1 : 0);
    const int width = inner.width / static_cast<int>(soft_key_count);
    return {inner.x + static_cast<int>(index) * width, lcd.y, width, lcd.height};
}

std::optional<Key> Layout::key_at(int x, int y, bool menu_is_open) const {
    for (std::size_t index = 0; index < key_count; ++index) {
        const bool is_item =
            menu_is_open && index < soft_key_count && soft_slot(index).contains(x, y);
        if (is_item || keys[index].contains(x, y)) return static_cast<Key>(index);
    }
    return std::nullopt;
}

Layout lay_out(Rect screen, Family family) {
    Layout layout;
    layout.hints = screen.take_bottom(1);
    layout.input = screen.take_bottom(1);
    layout.large = screen.width >= 112 && screen.height >= 33;
    // Six keys across, each as wide as its longest pair of legends.
    const int key_width = layout.large ? 12 : family == Family::hp32s && screen.width < 92 ? 7 : 9;
    const int margin = layout.large ? 3 : 1;
    const int width = 6 * key_width + 2 * margin;
    const int lcd_height = layout.large ? 6 : 3;
    const bool has_keys = screen.width >= width && screen.height >= 19;
    const int row_height = !has_keys ? 0 : screen.height >= 30 ? 3 : 2;
    const int height =
        1 + lcd_height + key_rows * row_height + (row_height == 2 && screen.height < 24 ? 0 : 1);

    layout.narrow = screen.width - width < 32;
    if (layout.narrow) layout.strip = screen.take_bottom(screen.height - height);
    Rect left = screen.take_left(width);
    layout.body = left.take_top(height);
    if (!layout.narrow) layout.strip = left;
    screen.take_left(1);
    layout.side = screen;

    Rect face = layout.body.inset(margin);
    layout.brand = face.take_top(1);
    layout.lcd = face.take_top(lcd_height).inset(layout.large ? -1 : 0);
    if (row_height == 3) face.take_top(1);
    if (has_keys) place_keys(layout, face, row_height, family);
    return layout;
}

}  // namespace hp32
