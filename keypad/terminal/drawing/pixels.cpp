#include "keypad/terminal/drawing/pixels.h"

#include <algorithm>
#include <array>

namespace hp32 {

void Pixels::fill(Rect dots, Style style) {
    for (int y = std::max(dots.y, 0); y < std::min(dots.y + dots.height, height()); ++y) {
        for (int x = std::max(dots.x, 0); x < std::min(dots.x + dots.width, width()); ++x) {
            Quadrants& cell = cells_[y / 2 * place_.width + x / 2];
            cell = {cell.bits | 1U << (2 * (y % 2) + x % 2), style};
        }
    }
}

void Pixels::draw_on(Canvas& canvas) const {
    constexpr std::array<std::string_view, 16> glyphs{" ", "▘", "▝", "▀", "▖", "▌", "▞", "▛",
                                                      "▗", "▚", "▐", "▜", "▄", "▙", "▟", "█"};
    for (int y = 0; y < place_.height; ++y) {
        for (int x = 0; x < place_.width; ++x) {
            const Quadrants& cell = cells_[y * place_.width + x];
            if (cell.bits != 0) {
                canvas.fill({place_.x + x, place_.y + y, 1, 1}, cell.style, glyphs[cell.bits]);
            }
        }
    }
}

}  // namespace hp32
