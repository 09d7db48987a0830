#pragma once

#include <optional>
#include <vector>

#include "emulator/calculator/calculator.h"

namespace hp32 {

/// The function of the last SOLVE or ∫, sampled evenly around the root or across the limits.
struct Plot {
    /// What it is the plot of.
    Finding finding;
    std::shared_ptr<const Program> program;
    Steps steps = 0;

    Number left{};
    Number right{};
    /// Nothing where the function fails, or takes too long.
    std::vector<std::optional<Number>> values{};
};

/// Works on copies of the machine. Requires a `finding`.
Plot plot_finding(const Calculator& calculator);

/// True while the display holds the outcome of a SOLVE or ∫ from the keyboard.
bool shows_finding(const State& state);

}  // namespace hp32
