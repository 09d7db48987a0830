#pragma once

#include <optional>
#include <random>
#include <string>
#include <string_view>
#include <vector>

#include "emulator/listing/loader.h"

namespace hp32::test {

/// The lines as the display writes them, parted by `; `.
std::string steps_text(const std::vector<Line>& lines);

/// The steps that `text` loads as, or `refused`.
std::string steps_in(std::string_view text, const LoadOptions& options = {});

/// Each diagnostic as `row line: message` on a row of its own.
std::string diagnostics_text(const std::vector<Diagnostic>& diagnostics);

/// What loading `text` reports.
std::string reports_on(std::string_view text, const LoadOptions& options = {});

/// Fails the test if `text` is refused.
Listing listing_in(std::string_view text);

/// Rows parted by `; `, as a listing.
Listing listing_of_steps(std::string steps);

bool has(std::string_view text, std::string_view part);

std::string shipped_hanoi();

using Random = std::mt19937;

std::size_t below(Random& random, std::size_t limit);

/// Any instruction or number that the model has, but no label or equation.
Line random_line(Random& random, const Model& model);

/// A few routines of such lines, each ending with RTN.
std::vector<Line> random_program(Random& random, const Model& model);

}  // namespace hp32::test
