#pragma once

#include <optional>
#include <span>
#include <vector>

#include "emulator/listing/page/choose.h"

namespace hp32 {

// For stage 4 alone: the listings on a page, the calculator that each is for, and their versions.

/// The calculator that the few rows above a block name, and whether they do so as a title would.
struct Heading {
    Target target = Target::unknown;
    bool is_title = false;
};

Heading heading_above(const Grouping& page, const Block& block);

/// Routines that follow each other with no text between them.
struct Passage {
    std::vector<const Block*> blocks{};
    Numbering numbering = Numbering::none;
    LabelSet labels{};
    LabelSet targets{};
    bool has_foreign_line = false;
    bool opens_foreign = false;
    Heading heading{};
    /// What all the text above it names.
    Target named_above = Target::unknown;

    [[nodiscard]] bool is_lettered() const { return numbering > Numbering::plain; }

    /// Numbers with a letter say most, then a title, then the rest of the page.
    [[nodiscard]] Target target() const;
};

/// Joins blocks into passages. Those for other calculators are skipped, if there is a better one.
std::vector<Passage> find_passages(const Grouping& page, std::span<const Block* const> blocks,
                                   Choice& choice);

/// Sets the blocks and the target of `choice`. False, with an error there, if the user must pick.
bool choose_version(const Grouping& page, std::span<const Passage> passages,
                    std::optional<int> pick, Choice& choice);

/// True if text or the edge of a code block stands between two blocks.
bool is_parted(const Grouping& page, const Block& above, const Block& block);
bool has_foreign_line(const Grouping& page, const Block& block);
/// The labels that its lines name.
LabelSet targets_of(const Grouping& page, const Block& block);

inline bool is_same_step(const Line* left, const Line* right) { return same_step(*left, *right); }

}  // namespace hp32
