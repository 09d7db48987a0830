#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "emulator/checker/shrink/comparison.h"
#include "emulator/checker/shrink/edits.h"

namespace hp32 {

/// The longest program that is shrunk.
inline constexpr std::size_t max_shrink_lines = 2'000;

struct ShrinkOptions {
    /// The model asked for, which overrides the listing's own.
    std::optional<Model> model{};
    /// The stack slots that must be the same at each halt. X is shown, so it always is.
    Slots kept = whole_stack;
    /// The labels that are run from the keyboard, beside those that comments name. If missing, all
    /// are, except one that only ends a jump to the next line.
    std::optional<LabelSet> entries{};
};

/// What looser options would save besides.
struct ShrinkOffer {
    Slots kept{};
    /// Empty unless it is the entries that are fewer.
    LabelSet entries{};
    HalfBytes size = 0;
};

struct Shrunk {
    /// Declares its model. Missing if the program is refused.
    std::optional<Listing> listing{};
    /// Why it is refused, as a sentence.
    std::string refusal{};
    /// The program's size, with its equation list.
    HalfBytes size_before = 0;
    HalfBytes size_after = 0;
    /// In the order in which they were made. Their places are in the listing that was given.
    std::vector<Saving> savings{};
    /// Savings that were left out, because with them the programs' runs differed.
    std::size_t withdrawn = 0;
    /// The savings hold only if it is started in DEC, as a program with fractions has to be.
    bool needs_decimal = false;
    Comparison comparison{};
    std::vector<ShrinkOffer> offers{};
};

/// A smaller program that shows the same, leaves the same in every variable, flag and mode and in
/// the kept slots, and ends in the same errors but for MEMORY FULL.
Shrunk shrink(const Listing& listing, const ShrinkOptions& options = {});

/// Reads and writes letters such as `xyl`, where `l` is LASTx.
std::optional<Slots> parse_levels(std::string_view text);
std::string level_letters(Slots slots);

/// Reads and writes letters such as `AB`.
std::optional<LabelSet> parse_labels(std::string_view text);
std::string label_letters(LabelSet labels);

}  // namespace hp32
