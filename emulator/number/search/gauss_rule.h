#pragma once

#include <array>
#include <cstddef>

#include "emulator/number/search/panel.h"

namespace hp32::numerical {

/// The Gauss-Legendre rule of 21 points on the range from 0 to 1, worked out when it is compiled.
struct GaussRule {
    static constexpr std::size_t size = Panel::nodes;
    using Row = std::array<double, size>;

    Row places{};
    /// They add up to one.
    Row weights{};
    /// The weights of the barycentric formula for the polynomial through the samples.
    Row barycentric{};
    /// For each degree, the weights that give the size of that Legendre term in the samples.
    std::array<Row, size> terms{};
};

/// The Legendre polynomials at t, up to the one whose roots are the rule's points.
consteval std::array<double, GaussRule::size + 1> legendre_at(double t) {
    std::array<double, GaussRule::size + 1> values{1, t};
    for (std::size_t degree = 2; degree < values.size(); ++degree) {
        const auto n = static_cast<double>(degree);
        values[degree] = ((2 * n - 1) * t * values[degree - 1] - (n - 1) * values[degree - 2]) / n;
    }
    return values;
}

consteval double legendre_slope_at(double t) {
    const auto values = legendre_at(t);
    return GaussRule::size * (values[GaussRule::size - 1] - t * values.back()) / (1 - t * t);
}

inline constexpr GaussRule gauss_rule = []() consteval {
    constexpr std::size_t last = GaussRule::size - 1;
    GaussRule rule;
    std::array<double, GaussRule::size> roots{};
    // Each root is a little less far from the last than that was from the one before.
    for (std::size_t index = last / 2 + 1; index <= last; ++index) {
        double t = index == last / 2 + 1 ? 0.15 : 1.98 * roots[index - 1] - roots[index - 2];
        for (int round = 0; round < 8; ++round) t -= legendre_at(t).back() / legendre_slope_at(t);
        roots[index] = t;
        roots[last - index] = -t;
    }
    for (std::size_t index = 0; index <= last; ++index) {
        const double t = roots[index];
        const double slope = legendre_slope_at(t);
        rule.places[index] = (1 + t) / 2;
        rule.weights[index] = 1 / ((1 - t * t) * slope * slope);
        rule.barycentric[index] = 1 / slope;
        // Six is about √(2 × degree + 1) for the high degrees, which are those that are used.
        for (std::size_t degree = 0; degree <= last; ++degree) {
            rule.terms[degree][index] = 6 * rule.weights[index] * legendre_at(t)[degree];
        }
    }
    return rule;
}
();

}  // namespace hp32::numerical
