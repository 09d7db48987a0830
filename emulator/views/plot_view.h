#pragma once

#include "emulator/controller/controller.h"

namespace hp32 {

/// The function round the root just found, or with the area just integrated. Places run from 0 at
/// the left or the bottom to 1 at the right or the top.
struct PlotView {
    /// `f(X)`.
    std::string title;
    /// With all its digits, and rounded for where there is little room.
    std::string caption;
    std::string short_caption;
    /// The values at the edges.
    std::string left;
    std::string right;
    std::string top{};
    std::string bottom{};
    /// At even steps from left to right. Near a pole they go past the edges, and where the
    /// function fails there is none.
    std::vector<std::optional<double>> heights{};
    double axis = 0;
    std::optional<double> root{};
    std::optional<std::pair<double, double>> area{};
};

/// Nothing before the first SOLVE or ∫.
std::optional<PlotView> plot_view(const Controller& controller);

}  // namespace hp32
