#pragma once

#include <optional>
#include <span>
#include <string>
#include <vector>

#include "emulator/machine/machine.h"
#include "emulator/memory/renaming.h"

namespace hp32 {

/// What became of one of the listings.
struct JoinedPart {
    std::vector<RenamedLabel> labels{};
    /// The variables that it shares with those before it.
    std::vector<Register> shared{};
    std::vector<std::string> sentences{};
};

struct Joined {
    /// Declares its model. Missing if the listings cannot be joined safely.
    std::optional<Listing> listing{};
    /// Why not, as a sentence, and the index of the listing that it is about, if it is about one.
    std::string refusal{};
    std::optional<std::size_t> refused{};
    std::vector<JoinedPart> parts{};
    /// How many worked examples come out in the joined listing. All do that did apart.
    std::size_t examples = 0;
};

/// One listing of several, in order. The first keeps its labels, and later ones are renamed as by
/// `rename_beside`. Unless a model is `asked` for, it is the smallest that has room for them all.
/// `most_steps` is as for `replay_examples`.
Joined join_listings(std::span<const Listing> listings, const std::optional<Model>& asked = {},
                     std::optional<Steps> most_steps = {});

}  // namespace hp32
