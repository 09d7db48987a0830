#include "emulator/number/search/assessment.h"

#include <algorithm>
#include <cmath>
#include <functional>
#include <numeric>
#include <utility>

#include "emulator/number/search/gauss_rule.h"

namespace hp32::numerical {
namespace {

using Row = GaussRule::Row;
using Side = Panel::Side;

/// However coarse the display format, a panel's area is found to this share of its size.
constexpr double coarsest_share = 5e-3;
/// No two nodes are further apart than this share of the width.
constexpr double widest_gap = 0.073;

/// Half a unit of the last digit that the display format shows.
Extended half_unit(Number value, DisplayFormat format) {
    constexpr int most = Number::digits - 1;
    const int places = format.notation == Notation::all ? most : std::min<int>(format.places, most);
    if (format.notation == Notation::fix) {
        return Extended::of({5, std::max(-places, exponent_of(value) - most) - 1});
    }
    return value.is_zero() ? 0 : Extended::of({5, exponent_of(value) - places - 1});
}

double weighted(const Row& weights, const Row& values) {
    return std::inner_product(weights.begin(), weights.end(), values.begin(), 0.0);
}

/// A panel's samples as plain doubles: shares of the greatest, over a width of one.
class Shape {
  public:
    Shape(const Panel& panel, std::span<const Sample> witnesses) : panel_{panel} {
        for (std::size_t slot = 0; slot < Panel::slots; ++slot) {
            if (panel.has(slot)) top = std::max(top, abs(Extended{panel.values[slot]}));
        }
        for (const Sample witness : witnesses) {
            if (covers(witness)) top = std::max(top, height(witness));
        }
        for (std::size_t node = 0; node < nodes.size(); ++node) {
            nodes[node] = at(Panel::probes + node);
            sizes[node] = std::abs(nodes[node]);
        }
    }

    [[nodiscard]] double share(Number value) const { return (Extended{value} / top).clamped(); }
    [[nodiscard]] double at(std::size_t slot) const { return share(panel_.values[slot]); }
    [[nodiscard]] bool covers(Sample sample) const {
        return panel_.from < sample.x && sample.x < panel_.to;
    }
    [[nodiscard]] double place_of(Sample sample) const {
        return (distance_from(panel_.from, sample.x) / panel_.width).clamped();
    }

    /// The polynomial through the nodes.
    [[nodiscard]] double curve_at(double place) const {
        double above = 0;
        double below = 0;
        for (std::size_t node = 0; node < nodes.size(); ++node) {
            if (place == gauss_rule.places[node]) return nodes[node];
            const double weight = gauss_rule.barycentric[node] / (place - gauss_rule.places[node]);
            above += weight * nodes[node];
            below += weight;
        }
        return above / below;
    }

    [[nodiscard]] double miss(Sample witness) const {
        return std::abs(share(witness.value) - curve_at(place_of(witness)));
    }

    /// How far a node is from the line through its neighbours. An outermost node is held against
    /// the nearer in value of the next two, so that it is not blamed for a peak beside it.
    [[nodiscard]] double oddness(std::size_t node) const {
        const auto from = [&](std::size_t other) { return std::abs(nodes[node] - nodes[other]); };
        if (node == 0) return std::min(from(1), from(2));
        if (node + 1 == nodes.size()) return std::min(from(node - 1), from(node - 2));
        const Row& places = gauss_rule.places;
        const double along =
            (places[node] - places[node - 1]) / (places[node + 1] - places[node - 1]);
        return std::abs(nodes[node] -
                        (nodes[node - 1] + along * (nodes[node + 1] - nodes[node - 1])));
    }

    /// The mean value. Opposite nodes are added first, so that an odd function cancels exactly.
    [[nodiscard]] double mean() const {
        constexpr std::size_t middle = GaussRule::size / 2;
        double sum = gauss_rule.weights[middle] * nodes[middle];
        for (std::size_t node = 0; node < middle; ++node) {
            sum += gauss_rule.weights[node] * (nodes[node] + nodes[2 * middle - node]);
        }
        return sum;
    }

    /// The size of the four Legendre terms up to `degree`. Any one may vanish by chance.
    [[nodiscard]] double terms_up_to(std::size_t degree) const {
        const auto term = [&](std::size_t back) {
            return std::abs(weighted(gauss_rule.terms[degree - back], nodes));
        };
        return term(0) + term(1) + (term(2) + term(3)) / 2;
    }

    [[nodiscard]] double longest_visible() const {
        double longest = 0;
        for (std::size_t first = 0, node = 0; node < nodes.size(); ++node) {
            if (panel_.values[Panel::probes + node].is_zero()) {
                first = node + 1;
            } else {
                longest = std::max(longest, gauss_rule.places[node] - gauss_rule.places[first]);
            }
        }
        return longest;
    }

    [[nodiscard]] double variation() const {
        double sum = 0;
        for (std::size_t node = 1; node < nodes.size(); ++node) {
            sum += std::abs(nodes[node] - nodes[node - 1]);
        }
        return sum;
    }

    /// A few nodes may be slightly out, on the far foot of a peak.
    [[nodiscard]] bool is_level() const {
        const double size = std::abs(nodes[0]);
        const auto is_far = [&](double node) { return std::abs(node - nodes[0]) > 1e-3 * size; };
        if (std::any_of(nodes.rbegin(), nodes.rend(), is_far)) return false;
        Row sorted = nodes;
        std::ranges::sort(sorted);
        constexpr std::size_t few = 3;
        return sorted[sorted.size() - 1 - few] - sorted[few] <= 1e-9 * size;
    }

    /// |f| at the sample nearest an end.
    [[nodiscard]] double size_at(Side side) const { return std::abs(at(panel_.outermost(side))); }

    Extended top{};
    Row nodes{};
    Row sizes{};

  private:
    const Panel& panel_;
};

/// What the probes at one end show.
struct Margin {
    /// The area that may hide between the end and the first node.
    double hidden = 0;
    bool is_noise = false;
};

/// Each probe answers for the stretch out to the next. A function such as (1-COS(X))/X^2 loses its
/// digits towards a limit: its misses start small, stay bounded, and change sign or end in zero.
Margin margin_of(const Panel& panel, const Shape& shape, Side side, double tail) {
    const double level = *std::ranges::max_element(shape.sizes);
    Margin margin;
    double first_miss = 0;
    bool is_erratic = false;
    bool is_bounded = true;
    double stretch = gauss_rule.places[0];
    for (std::size_t index = Panel::probes; index-- > 0;) {
        const std::size_t slot = Panel::slot_from(side, index);
        const bool is_lost = !panel.has(slot) || panel.values[slot].is_zero();
        is_erratic = is_erratic || (index == 0 && is_lost);
        if (!panel.has(slot)) continue;
        const double inset = panel.inset(side, index);
        const double miss = shape.at(slot) - shape.curve_at(side == Side::left ? inset : 1 - inset);
        margin.hidden += std::abs(miss) * std::exchange(stretch, inset);
        if (std::abs(miss) <= 10 * tail + 1e-10 * level) continue;
        if (first_miss == 0) first_miss = miss;
        is_erratic = is_erratic || (miss < 0) != (first_miss < 0);
        is_bounded = is_bounded && std::abs(miss) <= 4 * level;
    }
    margin.is_noise = panel.is_open(side) && first_miss != 0 &&
                      std::abs(first_miss) <= 0.05 * level && is_erratic && is_bounded;
    if (margin.is_noise) margin.hidden = 0;
    return margin;
}

/// True if a faint node stands decades above those either side, as the foot of one peak does in
/// the far tail of another.
bool has_faint_summit(const Panel& panel, const Shape& shape) {
    const auto decade = [&](std::size_t slot) {
        const Number value = panel.values[std::clamp(slot, panel.outermost(Side::left),
                                                     panel.outermost(Side::right))];
        return value.is_zero() ? -2 * Number::max_exponent : exponent_of(value);
    };
    for (std::size_t node = 0; node < GaussRule::size; ++node) {
        const std::size_t slot = Panel::probes + node;
        // Beyond the outermost nodes, only the end itself is sure to have been sampled.
        const std::size_t before = node == 0 ? 0 : slot - 1;
        const std::size_t after = node + 1 == GaussRule::size ? Panel::slots - 1 : slot + 1;
        if (shape.sizes[node] > 1e-3) continue;
        const int rise = decade(slot) - std::min(decade(before), decade(after));
        if (rise > 3 && decade(slot) >= std::max(decade(before), decade(after)) + 1) return true;
    }
    return false;
}

/// Fills in what the display format decides.
void weigh_accuracy(Assessment& result, const Panel& panel, DisplayFormat accuracy) {
    std::array<Extended, 2> greatest{};
    for (std::size_t node = 0; node < GaussRule::size; ++node) {
        const Number value = panel.values[Panel::probes + node];
        const Extended stretch = gauss_rule.weights[node] * panel.width;
        const Extended uncertainty = half_unit(value, accuracy);
        Extended part = stretch * std::min(uncertainty, coarsest_share * abs(Extended{value}));
        result.band += stretch * uncertainty;
        result.tolerance += part;
        result.is_clamped = result.is_clamped || size_of(value) == largest_number;
        for (Extended& kept : greatest) {
            if (part > kept) std::swap(part, kept);
        }
        result.sure_tolerance += part;
    }
}

}  // namespace

Assessment assess(const Panel& panel, std::span<const Sample> witnesses, DisplayFormat accuracy) {
    const Shape shape{panel, witnesses};
    const double size = weighted(gauss_rule.weights, shape.sizes);
    // The rule is exact up to degree 41, so the faster the terms fall, the less the last ones
    // matter.
    const double tail = shape.terms_up_to(GaussRule::size - 1);
    const double earlier = shape.terms_up_to(GaussRule::size - 7);
    const double decay = tail < earlier ? tail / earlier : 1;
    double error = tail * std::clamp(8 * decay, 0.25, 2.0);
    bool has_noisy_end = false;
    for (const Side side : both_sides) {
        const Margin margin = margin_of(panel, shape, side, tail);
        error += margin.hidden;
        has_noisy_end = has_noisy_end || margin.is_noise;
    }
    // The terms hardly see the outermost nodes, which are the noisiest.
    if (has_noisy_end) error += 4 * tail;
    double unexplained = 0;
    for (const Sample witness : witnesses) {
        if (shape.covers(witness)) unexplained += std::max(shape.miss(witness) - 4 * tail, 0.0);
    }
    error += widest_gap * unexplained;
    Row ranked = shape.sizes;
    std::ranges::partial_sort(ranked, ranked.begin() + 3, std::greater{});

    const Extended whole = shape.top * panel.width;
    const Extended last_digit =
        last_digit_of(stepped(std::max(size_of(panel.from), size_of(panel.to)), -1));
    Assessment result{.area = whole * shape.mean(),
                      .error = whole * error,
                      .size = whole * size,
                      .rounding = shape.top * last_digit * shape.variation(),
                      .visible = panel.width * shape.longest_visible(),
                      .is_level = shape.is_level(),
                      .has_faint_part = std::ranges::count_if(shape.sizes, [](double share) {
                                            return share < 1e-40;
                                        }) > 1};
    weigh_accuracy(result, panel, accuracy);
    const bool is_spread = ranked[2] > 0.3;
    const bool is_flat_spectrum = decay > 0.15;

    // A peak between two nodes gives a flat spectrum, whose last terms may yet be small by chance.
    const bool has_rough_nodes =
        tail > 2e-10 * size &&
        (is_flat_spectrum || tail > 0.02 * shape.terms_up_to(GaussRule::size - 13));
    const bool has_lost_witness = unexplained > 1e3 * tail + 2e-10 * size;
    result.is_rough = has_rough_nodes || has_lost_witness;
    result.has_spike = !is_spread && error > coarsest_share * size &&
                       std::max(shape.size_at(Side::left), shape.size_at(Side::right)) < 0.25;
    result.has_spike = result.has_spike || has_faint_summit(panel, shape);
    const bool is_mere_noise =
        is_spread && result.size < 0.02 * result.band && shape.variation() > 4 && tail > 0.1 * size;
    // The zeros among mere noise are no underflow.
    if (is_mere_noise) result.has_faint_part = false;
    const double noise_share = has_noisy_end ? 1e-5 : 1e-10;
    result.is_noise = (is_flat_spectrum && (is_mere_noise || error < noise_share * size)) ||
                      (result.error <= result.rounding && error < 0.05 * size);
    return result;
}

std::array<std::optional<Sample>, 2> oddest_samples(const Panel& panel,
                                                    std::span<const Sample> witnesses) {
    const Shape shape{panel, witnesses};
    std::array<double, 2> worst{};
    for (const Sample witness : witnesses) {
        if (!shape.covers(witness)) continue;
        double& record = worst[shape.place_of(witness) > 0.5];
        // The curve overshoots beside an odd node, which must not count against that node.
        const double reach = std::abs(shape.share(witness.value) - shape.mean());
        record = std::max(record, std::min(shape.miss(witness), reach));
    }
    std::array<std::optional<Sample>, 2> oddest;
    for (std::size_t node = 0; node < GaussRule::size; ++node) {
        const bool half = gauss_rule.places[node] > 0.5;
        if (shape.oddness(node) <= worst[half]) continue;
        worst[half] = shape.oddness(node);
        oddest[half] = {panel.x_of(Panel::probes + node), panel.values[Panel::probes + node]};
    }
    return oddest;
}

}  // namespace hp32::numerical
