#include "keypad/terminal/panes/tower_pane.h"

#include <algorithm>
#include <cmath>
#include <string>

#include "keypad/terminal/drawing/pixels.h"

namespace hp32 {

namespace {

/// Measures in dots, two to a cell each way.
class TowerShape {
  public:
    TowerShape(Rect pane, int discs)
        : height_{2 * pane.height}, peg_width_{pane.width / peg_count}, discs_{std::max(discs, 1)} {
        thickness_ = discs_ < pane.height ? 2 : 1;
    }

    [[nodiscard]] int peg_column(int peg) const { return (peg - 1) * peg_width_ + peg_width_ / 2; }
    [[nodiscard]] bool has_room_for_numbers() const { return thickness_ == 2; }
    [[nodiscard]] int rows_of_peg() const {
        return std::min((discs_ * thickness_ + 1) / 2 + 1, height_ / 2 - (height_ > 6 ? 1 : 0));
    }

    /// The `level`th disc from the bottom, counted from 0. Too many for the height overlap.
    [[nodiscard]] Rect at_rest(int disc, int peg, int level) const {
        const int rise =
            discs_ * thickness_ <= height_ ? level * thickness_ : level * (height_ - 1) / discs_;
        const int widest =
            std::min(peg_width_ - (peg_width_ > 9 ? 2 : 1 - peg_width_ % 2), 5 * discs_ + 1);
        const int narrowest = std::min(has_room_for_numbers() ? 3 : 2, widest);
        const int half =
            discs_ == 1 ? widest : narrowest + (disc - 1) * (widest - narrowest) / (discs_ - 1);
        return {2 * peg_column(peg) + 1 - half, height_ - rise - thickness_, 2 * half, thickness_};
    }

    [[nodiscard]] Rect lifted(int disc, int peg) const {
        Rect place = at_rest(disc, peg, 0);
        place.y = std::max(height_ - 2 * rows_of_peg() - 2, 0);
        return place;
    }

  private:
    int height_;
    int peg_width_;
    int discs_;
    int thickness_ = 1;
};

Rect between(Rect from, const Rect& to, double part) {
    from.x += static_cast<int>(std::lround((to.x - from.x) * part));
    from.y += static_cast<int>(std::lround((to.y - from.y) * part));
    return from;
}

Rect in_flight(const TowerShape& shape, const Tower& tower, int disc, const Flight& flight) {
    const auto level = [&](int peg) { return static_cast<int>(tower.discs_on(peg).size()); };
    const std::array<Rect, 4> path{shape.at_rest(disc, flight.from, level(flight.from)),
                                   shape.lifted(disc, flight.from), shape.lifted(disc, flight.to),
                                   shape.at_rest(disc, flight.to, level(flight.to) - 1)};
    const double along = 3 * std::clamp(flight.progress, 0.0, 0.999);
    const auto leg = static_cast<std::size_t>(along);
    return between(path[leg], path[leg + 1], along - static_cast<double>(leg));
}

}  // namespace

void draw_tower(Canvas& canvas, Rect pane, const Tower& tower, std::optional<Flight> flight) {
    if (pane.width < 3 * peg_count || pane.height < 1) return;
    const Rect base = pane.take_bottom(pane.height > 3 ? 1 : 0);
    const TowerShape shape{pane, tower.puzzle().discs};
    canvas.fill(base, Style::dim, "━");
    Pixels pixels{pane};
    std::vector<std::pair<int, Rect>> numbers;
    for (int peg = 1; peg <= peg_count; ++peg) {
        const int column = pane.x + shape.peg_column(peg);
        canvas.fill({column, pane.y + pane.height - shape.rows_of_peg(), 1, shape.rows_of_peg()},
                    Style::dim, "│");
        canvas.write({column - 1, base.y, 3, base.height}, " " + std::to_string(peg) + " ",
                     peg == tower.puzzle().to ? Style::heading : Style::strong);
        const std::vector<int> discs = tower.discs_on(peg);
        for (int level = 0; level < std::ssize(discs); ++level) {
            const int disc = discs[level];
            Rect place = shape.at_rest(disc, peg, level);
            if (disc == discs.back() && peg == tower.lifted_from()) place = shape.lifted(disc, peg);
            if (disc == discs.back() && flight && peg == flight->to) {
                place = in_flight(shape, tower, disc, *flight);
            }
            pixels.fill(place, disc_style(Style::disc, disc));
            if (shape.has_room_for_numbers() && place.y % 2 == 0) numbers.emplace_back(disc, place);
        }
    }
    pixels.draw_on(canvas);
    for (const auto& [disc, place] : numbers) {
        const Rect middle{pane.x + (place.x + place.width / 2) / 2 - (disc > 9 ? 1 : 0),
                          pane.y + place.y / 2, 2, 1};
        canvas.write(middle, std::to_string(disc), disc_style(Style::disc_label, disc));
    }
}

}  // namespace hp32
