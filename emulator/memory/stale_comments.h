#pragma once

#include <bitset>
#include <map>
#include <span>
#include <string>
#include <utility>
#include <vector>

#include "emulator/listing/listing.h"

namespace hp32 {

// Keeping a listing's comments true when its labels are renamed or its lines move.

using LabelSet = std::bitset<letter_count + 1>;

/// A line's label, and its number under that label.
using LinePlace = std::pair<Label, std::size_t>;
/// From where each line was to where it is.
using LineMoves = std::map<LinePlace, LinePlace>;

/// The place of each line.
std::vector<LinePlace> places_of(std::span<const Line> lines);

/// Every comment, beside a line or on a row of its own, in order.
std::vector<std::string*> comments_of(Listing& listing);

/// The labels that comments and examples speak of, as in `XEQ A` or `routine A`.
LabelSet labels_in_comments(Listing listing);

/// Rewrites those mentions, and line numbers such as `A05`, to follow the lines.
void follow_moves(Listing& listing, const LineMoves& moves);

/// What the comments of `before` claim of routines that `after` has unchanged.
std::vector<Claim> lasting_claims(const Listing& before, const Listing& after);

/// Takes all other sizes and checksums out of the comments. A comment that says nothing else goes,
/// and in any other the figure becomes `?`.
void keep_only_claims(Listing& listing, const std::vector<Claim>& lasting);

}  // namespace hp32
