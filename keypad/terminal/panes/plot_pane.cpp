#include "keypad/terminal/panes/plot_pane.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "emulator/debugger/plot.h"
#include "emulator/number/approximate.h"
#include "keypad/terminal/drawing/pixels.h"

namespace hp32 {

namespace {

/// The values that the picture spans, from the top down. Zero is always among them.
struct Scale {
    long double top = 0;
    long double bottom = 0;
    int dots = 0;

    [[nodiscard]] int dot_of(long double value) const {
        return static_cast<int>(
            std::lround(std::clamp((top - value) / (top - bottom), -0.1L, 1.1L) * (dots - 1)));
    }
};

/// A pole would flatten the rest, so values far beyond most of the others are left outside.
Scale scale_for(const Plot& plot, int dots) {
    std::vector<long double> values{0};
    for (const std::optional<long double>& value : plot.values) values.push_back(value.value_or(0));
    std::ranges::sort(values);
    const std::size_t outliers = values.size() / 12;
    const long double low = std::min(values[outliers], 0.0L);
    const long double high = std::max(values[values.size() - 1 - outliers], 0.0L);
    const long double reach = high > low ? high - low : values.back() - values.front();
    const Scale scale{std::min(values.back(), high + reach), std::max(values.front(), low - reach),
                      dots};
    return scale.top > scale.bottom ? scale : Scale{1, -1, dots};
}

std::string brief(long double value) { return fmt::format("{:.4G}", value); }

/// A root that has no room is rounded, never cut off.
std::string caption(const Finding& finding, int width) {
    const long double from = to_long_double(finding.from);
    if (finding.kind == Finding::Kind::integral) {
        return fmt::format("{}{} to {}", width >= 32 ? "area from " : "", brief(from),
                           brief(to_long_double(finding.to)));
    }
    const std::string words = finding.kind == Finding::Kind::root ? "root at " : "no root near ";
    const std::string whole = words + to_text(finding.from);
    return std::ssize(whole) <= width ? whole : words + brief(from);
}

void draw_curve(Canvas& canvas, Rect pane, const Plot& plot, const Scale& scale) {
    Pixels curve{pane};
    for (std::size_t index = 0; index < plot.values.size(); ++index) {
        if (!plot.values[index]) continue;
        const int dot = scale.dot_of(*plot.values[index]);
        int from =
            index > 0 && plot.values[index - 1] ? scale.dot_of(*plot.values[index - 1]) : dot;
        if (std::abs(from - dot) > scale.dots * 3 / 4) from = dot;
        from += from < dot ? 1 : from > dot ? -1 : 0;
        curve.fill({static_cast<int>(index), std::min(from, dot), 1, std::abs(from - dot) + 1},
                   Style::curve);
    }
    curve.draw_on(canvas);
}

void shade_area(Canvas& canvas, Rect pane, const Plot& plot, const Scale& scale,
                const Finding& finding) {
    const long double from = to_long_double(std::min(finding.from, finding.to));
    const long double to = to_long_double(std::max(finding.from, finding.to));
    for (std::size_t index = 0; index < plot.values.size(); index += 2) {
        if (!plot.values[index] || plot.x_at(index) < from || plot.x_at(index) > to) continue;
        const int edge = std::clamp(scale.dot_of(*plot.values[index]) / 2, 0, pane.height - 1);
        const int axis = scale.dot_of(0) / 2;
        canvas.fill({pane.x + static_cast<int>(index / 2), pane.y + std::min(edge, axis), 1,
                     std::abs(edge - axis) + 1},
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

void draw_plot(Canvas& canvas, Rect pane, const Calculator& calculator) {
    const Finding& finding = calculator.machine().finding;
    const bool is_area = finding.kind == Finding::Kind::integral;
    const std::string title = fmt::format("f({})", register_name(finding.unknown));
    pane = canvas.heading(pane, title, caption(finding, pane.width - canvas.width_of(title) - 1));
    const Rect labels = pane.take_bottom(1);
    if (pane.width < 4 || pane.height < 2) return;
    const Plot plot = plot_finding(calculator.machine(), calculator.program(),
                                   2 * static_cast<std::size_t>(pane.width));
    const Scale scale = scale_for(plot, 2 * pane.height);
    const Rect axis = pane.row(scale.dot_of(0) / 2);
    canvas.fill(axis, Style::dim, "─");
    if (is_area) shade_area(canvas, pane, plot, scale, finding);
    draw_curve(canvas, pane, plot, scale);
    label_row(canvas, pane.row(0), brief(scale.top));
    label_row(canvas, pane.row(pane.height - 1), brief(scale.bottom));
    if (finding.kind == Finding::Kind::root) canvas.write_centred(axis, "●", Style::good);
    canvas.write(labels, brief(plot.left), Style::dim);
    canvas.write_right(labels, brief(plot.right), Style::dim);
}

}  // namespace hp32
