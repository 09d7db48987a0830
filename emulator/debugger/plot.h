#pragma once

#include <optional>
#include <vector>

#include "emulator/calculator/state.h"
#include "emulator/machine/machine.h"

namespace hp32 {

/// The function of the last SOLVE or ∫, sampled evenly around the root or across the limits.
struct Plot {
    long double left = 0;
    long double right = 0;
    /// Nothing where the function fails, or takes too long.
    std::vector<std::optional<long double>> values;

    [[nodiscard]] long double x_at(std::size_t index) const {
        return left + (right - left) * static_cast<long double>(index) /
                          static_cast<long double>(values.size() - 1);
    }
};

/// Works on copies of the machine. Requires a `finding`, and at least two samples.
Plot plot_finding(const Machine& machine, const Program& program, std::size_t samples);

/// True while the display holds the outcome of a SOLVE or ∫ from the keyboard.
bool shows_finding(const State& state);

}  // namespace hp32
