#pragma once

#include <vector>

#include "keypad/terminal/drawing/canvas.h"

namespace hp32 {

/// A picture with four dots to a cell. A cell has one colour: that of its latest dot.
class Pixels {
  public:
    explicit Pixels(Rect place)
        : place_{place}, cells_(static_cast<std::size_t>(place.width) * place.height) {}

    [[nodiscard]] int width() const { return 2 * place_.width; }
    [[nodiscard]] int height() const { return 2 * place_.height; }

    /// `dots` is measured in dots from the top left. What lies outside is dropped.
    void fill(Rect dots, Style style);
    /// Leaves the cells that have no dots as they are.
    void draw_on(Canvas& canvas) const;

  private:
    struct Quadrants {
        unsigned bits = 0;
        Style style = Style::plain;
    };

    Rect place_;
    std::vector<Quadrants> cells_;
};

}  // namespace hp32
