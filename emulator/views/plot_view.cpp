#include "emulator/views/plot_view.h"

#include <fmt/format.h>

#include "emulator/number/approximate.h"
#include "emulator/number/arithmetic.h"

namespace hp32 {
namespace {

struct Span {
    Number low;
    Number high;

    [[nodiscard]] double place_of(Number value) const {
        return std::clamp(
            to_double(divide(subtract(value, low).value, subtract(high, low).value).value), -1.0,
            2.0);
    }
};

/// Zero is always in it. A pole would flatten the rest, so values far beyond most are left outside.
Span vertical_span(const Plot& plot) {
    std::vector<Number> values{Number{}};
    for (const std::optional<Number>& value : plot.values) {
        values.push_back(value.value_or(Number{}));
    }
    std::sort(values.begin(), values.end());
    const std::size_t outliers = values.size() / 12;
    const Number low = std::min(values[outliers], Number{});
    const Number high = std::max(values[values.size() - 1 - outliers], Number{});
    const Number reach =
        (high > low ? subtract(high, low) : subtract(values.back(), values.front())).value;
    const Span span{std::max(values.front(), subtract(low, reach).value),
                    std::min(values.back(), add(high, reach).value)};
    return span.high > span.low ? span : Span{-one, one};
}

std::string brief(Number value) {
    return to_text(round_to_display(value, {.notation = Notation::sci, .places = 3}).value);
}

}  // namespace

std::optional<PlotView> plot_view(const Controller& controller) {
    const Plot* plot = controller.plot();
    if (plot == nullptr) return std::nullopt;
    const Finding& finding = plot->finding;
    const bool is_area = finding.kind == Finding::Kind::integral;
    const std::string words = finding.kind == Finding::Kind::root ? "root at " : "no root near ";
    const std::string limits = brief(finding.from) + " to " + brief(finding.to);
    const Span across{plot->left, plot->right};
    const Span up = vertical_span(*plot);
    PlotView view{fmt::format("f({})", register_name(finding.unknown)),
                  is_area ? "area from " + limits : words + to_text(finding.from),
                  is_area ? limits : words + brief(finding.from),
                  brief(across.low),
                  brief(across.high),
                  brief(up.high),
                  brief(up.low)};
    for (const std::optional<Number>& value : plot->values) {
        view.heights.push_back(value ? std::optional{up.place_of(*value)} : std::nullopt);
    }
    view.axis = up.place_of({});
    if (finding.kind == Finding::Kind::root) view.root = across.place_of(finding.from);
    if (is_area) {
        view.area = {across.place_of(std::min(finding.from, finding.to)),
                     across.place_of(std::max(finding.from, finding.to))};
    }
    return view;
}

}  // namespace hp32
