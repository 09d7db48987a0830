#pragma once

#include <optional>
#include <string>
#include <vector>

#include "emulator/calculator/calculator.h"

namespace hp32 {

// What a terminal adds to the calculator's memory: other models, and listings in and out.

/// Moves everything to another model. If something would be lost, says what and changes nothing.
[[nodiscard]] std::optional<std::string> switch_model(Calculator& calculator, const Model& model);

/// The labels that both memory and the listing have; zero stands for lines before any label.
std::vector<Register> clashing_labels(const Program& program, const Listing& listing);

/// Adds a listing to memory in place of the routines that it clashes with. If the model cannot hold
/// the result, says why and changes nothing.
[[nodiscard]] std::optional<std::string> add_listing(Calculator& calculator,
                                                     const Listing& listing);

/// As `add_listing`, but moves on to a roomier model if that is what it takes.
[[nodiscard]] std::optional<std::string> add_listing_to_any_model(Calculator& calculator,
                                                                  const Listing& listing);

/// CLEAR PGM: the equation list stays.
void clear_programs(Calculator& calculator);

/// True if memory already has the listing's equations, and its lines in one piece.
bool holds_listing(const Program& program, const Listing& listing);

/// `LBL A, LBL B`.
std::string label_list(const std::vector<Register>& labels);

/// Program memory and the equation list, declaring the model.
Listing listing_of(const Program& program);

/// Why the model cannot hold this machine and program, if it cannot.
std::optional<std::string> misfit(const Machine& machine, const Program& program);

}  // namespace hp32
