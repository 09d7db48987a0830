#pragma once

#include <optional>
#include <string>
#include <vector>

#include "emulator/calculator/calculator.h"
#include "emulator/memory/merging.h"

namespace hp32 {

// What a terminal adds to the calculator's memory: other models, and listings in and out.

/// Moves everything to another model. If something would be lost, says what and changes nothing.
[[nodiscard]] std::optional<std::string> switch_model(Calculator& calculator, const Model& model);

/// Adds a listing to memory in place of the routines that it clashes with. If the model cannot hold
/// the result, says why and changes nothing.
[[nodiscard]] std::optional<std::string> add_listing(Calculator& calculator,
                                                     const Listing& listing);

/// As `add_listing`, but moves on to a roomier model if that is what it takes.
[[nodiscard]] std::optional<std::string> add_listing_to_any_model(Calculator& calculator,
                                                                  const Listing& listing);

/// CLEAR PGM: the equation list stays.
void clear_programs(Calculator& calculator);

/// Program memory and the equation list, declaring the model.
Listing listing_of(const Program& program);

/// Why the model cannot hold this machine and program, if it cannot.
std::optional<std::string> misfit(const Machine& machine, const Program& program);

}  // namespace hp32
