#include "emulator/number/search/singularity.h"

#include <algorithm>
#include <cmath>

namespace hp32::numerical {
namespace {

/// A sample, as seen from the singular end.
struct Rung {
    Extended distance{};
    /// distance × |f|, which goes as the same power as the area does.
    Extended area{};
};

Rung rung_at(const Panel& panel, Panel::Side side, std::size_t index) {
    const std::size_t slot = Panel::slot_from(side, index);
    const Extended distance = abs(distance_from(panel.end(side), panel.x_of(slot)));
    return {distance, distance * abs(Extended{panel.values[slot]})};
}

double log_span(Rung outer, Rung inner) { return (outer.distance / inner.distance).logarithm(); }

double power_between(Rung outer, Rung inner) {
    return (outer.area / inner.area).logarithm() / log_span(outer, inner);
}

constexpr std::size_t nearest_node = Panel::probes;
constexpr std::size_t furthest_node = Panel::slots - Panel::probes - 1;

bool grows_towards(const Panel& panel, Panel::Side side) {
    const auto at = [&](std::size_t index) {
        return Sample{{}, panel.values[Panel::slot_from(side, index)]};
    };
    for (std::size_t index = nearest_node; index < furthest_node; ++index) {
        if (!is_lower(at(index + 1), at(index)) || signs_differ(at(index + 1), at(index))) {
            return false;
        }
    }
    return !at(furthest_node).value.is_zero();
}

}  // namespace

std::optional<SingularArea> area_beside_singularity(const Panel& panel, Panel::Side side) {
    if (!grows_towards(panel, side)) return std::nullopt;
    const Rung nearest = rung_at(panel, side, nearest_node);
    const Rung middle = rung_at(panel, side, nearest_node + 3);
    Rung last = rung_at(panel, side, furthest_node);
    const double power = power_between(middle, nearest);
    double last_power = power_between(last, middle);
    if (power > 0.99) return std::nullopt;
    // The share by which the power's own drift adds to the rest. It is one for 1/(X×LN(X)).
    const double drift = 2 * (last_power - power) / log_span(last, nearest) / (power * power);

    // From each sample to the next, f is taken as the power that joins them.
    const Extended sliver = (panel.width / last.distance - 1) * last.area;
    SingularArea result{sliver, 0.01 * sliver};
    const bool is_negative = panel.values[Panel::centre].is_negative();
    for (std::size_t index = furthest_node; index-- > 0;) {
        const std::size_t slot = Panel::slot_from(side, index);
        if (!panel.has(slot) || panel.values[slot].is_negative() != is_negative) break;
        const Rung rung = rung_at(panel, side, index);
        if (rung.area == 0 || rung.distance >= last.distance) break;
        const double span = log_span(last, rung);
        const double step_power = power_between(last, rung);
        const Extended piece =
            std::abs(step_power) < 1e-6 ? span * rung.area : (last.area - rung.area) / step_power;
        result.area += piece;
        result.error += piece * std::min(std::abs(step_power - last_power) * span, 1.0);
        last = rung;
        last_power = step_power;
    }

    result.diverges = power < 0.008 || drift > 0.9;
    // The probes may show that f levels off after all.
    const bool levels_off =
        result.diverges ? last.area < 0.3 * nearest.area : last_power > (1 + power) / 2;
    if (levels_off) return std::nullopt;
    if (!result.diverges) {
        const Extended rest = last.area / power;
        result.area += rest;
        result.error += rest * (2 * std::abs(drift) / (1 - std::max(drift, 0.0)) +
                                std::min(2 * std::abs(last_power / power - 1), 1.0));
    }
    if (is_negative) result.area = -result.area;
    return result;
}

std::optional<std::size_t> summit_of(const Panel& panel) {
    const auto size_at = [&](std::size_t slot) { return size_of(panel.values[slot]); };
    std::size_t summit = nearest_node;
    for (std::size_t slot = nearest_node; slot <= furthest_node; ++slot) {
        if (size_at(slot) > size_at(summit)) summit = slot;
    }
    const Number ends = std::max(size_at(panel.outermost(Panel::Side::left)),
                                 size_at(panel.outermost(Panel::Side::right)));
    if (Extended{size_at(summit)} <= 1.1 * Extended{ends}) return std::nullopt;
    return summit;
}

}  // namespace hp32::numerical
