#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "emulator/listing/listing.h"
#include "emulator/listing/page/group.h"

namespace hp32 {

// Stage 4 of the page reader: chooses the blocks that make up the program, and finds what the text
// round them says about it. A new reason to leave lines out goes here.

/// The calculator that a listing was written for. This is a ranking: of several listings on a page,
/// the later kind is taken.
enum class Target : std::uint8_t { other, hp35s, hp33s, unknown, hp32 };

/// In the order of the page.
using Blocks = std::vector<const Block*>;

/// A claim in the text round the blocks, and the block that it is about.
struct PlacedClaim {
    Claim claim;
    const PageCell* cell = nullptr;
    const Block* block = nullptr;
};

/// Cells that look like program and are left out.
struct Skipped {
    std::size_t first = 0;
    std::size_t end = 0;
    std::string cause{};
};

/// It points into the grouping.
struct Choice {
    Blocks blocks{};
    /// By cell: true for a comment row outside the blocks that belongs with them.
    std::vector<bool> keeps_comment{};
    std::vector<PlacedClaim> claims{};
    std::vector<Skipped> skipped{};
    std::vector<std::string> versions{};
    Target target = Target::unknown;
    /// The page names the HP-32S, and neither the 32SII nor the DM32.
    bool speaks_of_32s = false;
    /// Notes on claims, and an error if there is no one version.
    std::vector<Diagnostic> findings{};

    void skip(const Blocks& run, std::string cause) {
        skipped.push_back({run.front()->first, run.back()->end, std::move(cause)});
    }
};

/// `pick` chooses among versions, from 1.
Choice choose(const Grouping& page, std::optional<int> pick);

/// `offer` lists the versions that there are, if there are several.
Diagnostic no_such_version(int pick, std::string_view offer = {});

/// Routines that follow each other with no text between them.
struct Passage {
    Blocks blocks{};
    Target target = Target::unknown;
};

/// Joins blocks into passages. Those for other calculators are skipped, if there is a better one.
std::vector<Passage> find_passages(const Grouping& page, const Blocks& blocks, Choice& choice);

/// Finds the comment rows and the claims that stand round the chosen blocks.
void read_margins(const Grouping& page, Choice& choice);

}  // namespace hp32
