#pragma once

#include <optional>
#include <string>

#include "emulator/calculator/calculator.h"

// What a computer adds to the calculator's memory: other models, and listings in and out.

namespace hp32 {

/// Why a model cannot hold something.
struct Misfit {
    std::string reason;
};

std::optional<Misfit> misfit(const Machine& machine, const Program& program);

/// Moves everything to another model. If something would be lost, it changes nothing.
[[nodiscard]] std::optional<Misfit> switch_model(Calculator& calculator, const Model& model);

/// Adds a listing that was written for the model `own`, in place of the routines that it clashes
/// with. If the calculator cannot hold the result, it changes nothing.
[[nodiscard]] std::optional<Misfit> add_listing(Calculator& calculator, const Listing& listing,
                                                const Model& own);

/// The same, but it moves on to a roomier model or to the listing's if that is what it takes.
[[nodiscard]] std::optional<Misfit> add_listing_to_any_model(Calculator& calculator,
                                                             const Listing& listing,
                                                             const Model& own);

/// CLEAR PGM: the equation list stays.
void clear_programs(Calculator& calculator);

/// The pointer and an equation that is being keyed stay, if they are outside those routines.
Calculator without_routines(const Calculator& calculator, const std::vector<Label>& labels);

/// Program memory and the equation list, declaring the model.
Listing listing_of(const Program& program);

}  // namespace hp32
