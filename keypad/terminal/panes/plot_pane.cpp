#include "keypad/terminal/panes/plot_pane.h"

#include <algorithm>
#include <cmath>

#include "keypad/terminal/drawing/pixels.h"

namespace hp32 {
namespace {

/// The row of dots, from the top, for a height from the bottom.
int dot_of(double height, Rect pane) {
    return static_cast<int>(std::lround(std::clamp(1 - height, -0.1, 1.1) * (2 * pane.height - 1)));
}

std::optional<int> dot_at(const PlotView& plot, Rect pane, int column) {
    const std::optional<double> height =
        plot.heights[column * (plot.heights.size() - 1) / (2 * pane.width - 1)];
    return height ? std::optional{dot_of(*height, pane)} : std::nullopt;
}

void draw_curve(Canvas& canvas, Rect pane, const PlotView& plot) {
    Pixels curve{pane};
    for (int column = 0; column < curve.width(); ++column) {
        const std::optional<int> dot = dot_at(plot, pane, column);
        if (!dot) continue;
        int from = dot_at(plot, pane, std::max(column - 1, 0)).value_or(*dot);
        if (std::abs(from - *dot) > curve.height() * 3 / 4) from = *dot;
        from += from < *dot ? 1 : from > *dot ? -1 : 0;
        curve.fill({column, std::min(from, *dot), 1, std::abs(from - *dot) + 1}, Style::curve);
    }
    curve.draw_on(canvas);
}

void shade_area(Canvas& canvas, Rect pane, const PlotView& plot, int axis) {
    for (int column = 0; column < pane.width; ++column) {
        const double place = (column + 0.5) / pane.width;
        const std::optional<int> dot = dot_at(plot, pane, 2 * column);
        if (!dot || place < plot.area->first || place > plot.area->second) continue;
        const int edge = std::clamp(*dot / 2, 0, pane.height - 1);
        canvas.fill({pane.x + column, pane.y + std::min(edge, axis), 1, std::abs(edge - axis) + 1},
                    Style::area, "░");
    }
}

/// Writes at the left end of a row, or at the right if that would hide the curve.
void label_row(Canvas& canvas, Rect row, const std::string& text) {
    const Rect place = Rect{row}.take_left(canvas.width_of(text));
    for (int x = place.x; x < place.x + place.width; ++x) {
        if (canvas.cell(x, row.y).style == Style::curve) {
            return canvas.write_right(row, text, Style::dim);
        }
    }
    canvas.write(row, text, Style::dim);
}

}  // namespace

void draw_plot(Canvas& canvas, Rect pane, const PlotView& plot) {
    const bool has_room = canvas.width_of(plot.title + plot.caption) < pane.width;
    pane = canvas.heading(pane, plot.title, has_room ? plot.caption : plot.short_caption);
    const Rect labels = pane.take_bottom(1);
    if (pane.width < 4 || pane.height < 2) return;
    const int axis = dot_of(plot.axis, pane) / 2;
    canvas.fill(pane.row(axis), Style::dim, "─");
    if (plot.area) shade_area(canvas, pane, plot, axis);
    draw_curve(canvas, pane, plot);
    label_row(canvas, pane.row(0), plot.top);
    label_row(canvas, pane.row(pane.height - 1), plot.bottom);
    if (plot.root) canvas.write_centred(pane.row(axis), "●", Style::good);
    canvas.write(labels, plot.left, Style::dim);
    canvas.write_right(labels, plot.right, Style::dim);
}

}  // namespace hp32
