#pragma once

#include <optional>
#include <span>
#include <string>
#include <vector>

#include "emulator/listing/listing.h"
#include "emulator/machine/program.h"
#include "emulator/memory/stale_comments.h"

namespace hp32 {

struct RenamedLabel {
    /// `no_label` for lines before any label, which are given one.
    Label from = no_label;
    Label to = no_label;
};

struct Renaming {
    /// Ready for `merged_lines` or `add_listing`. Missing if renaming is unsafe.
    std::optional<Listing> listing{};
    /// Why it is unsafe, as a sentence.
    std::string refusal{};
    std::vector<RenamedLabel> labels{};
    /// The variables that both name.
    std::vector<Register> shared{};
    /// What was renamed or added, and what the two now share.
    std::vector<std::string> sentences{};
};

/// Gives free letters to the labels of `listing` that `program` has too, with their calls, examples
/// and comments. It closes the listing as `close_program` does. The letters
/// in `avoided` are taken only if there are no others.
Renaming rename_beside(const Program& program, const Listing& listing, LabelSet avoided = {});

/// The labels that the lines define, jump to, call or choose with FN=.
LabelSet labels_named(std::span<const Line> lines);

/// Adds RTN until no run can go past the last line. True if that took any.
bool close_with_return(std::vector<Line>& lines);

/// Adds the lines that keep a program from running on into another that is put after it. Gives a
/// sentence on that, or an empty one if none were needed.
std::string close_program(std::vector<Line>& lines);

}  // namespace hp32
