#pragma once

#include <string>
#include <vector>
#include "emulator/listing/listing.h"
#include "emulator/machine/program.h"

namespace hp32 {

// How a listing joins the programs that are already in memory.

/// The labels that both memory and the listing have; zero stands for lines before any label.
std::vector<Label> clashing_labels(const Program& program, const Listing& listing);

/// Memory without the routines that clash, and the listing in one piece at the place where the
/// fewest routines come to run on into a new neighbour.
std::vector<Line> merged_lines(const Program& program, const Listing& listing);

/// A sentence for each way in which the merged routines will not work as they did apart.
std::vector<std::string> merge_warnings(const Program& program, const Listing& listing);

/// True if memory already has the listing's equations, and its lines in one piece.
bool holds_listing(const Program& program, const Listing& listing);

/// `LBL A, LBL B`.
std::string label_list(const std::vector<Label>& labels);

}  // namespace hp32
